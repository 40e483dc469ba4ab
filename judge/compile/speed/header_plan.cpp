#include "compile/speed/header_plan.h"

#include <map>

#include <regex>
#include "source/source.h"

namespace judge {
namespace {

constexpr const char* everything = "bits/stdc++.h";

// Rough costs, as parse_cost counts. Stream headers share most of their text, so only the dearest of them counts.
const std::map<std::string, int, std::less<>>& header_costs() {
  static const auto costs = [] {
    std::map<std::string, int, std::less<>> all{{everything, 100}};
    const auto add = [&all](int cost, std::string_view names) {
      for (const std::string& name : words_of(names)) all[name] = cost;
    };
    add(28, "iostream istream ostream sstream fstream iomanip iterator complex");
    add(90, "gtest/gtest.h");
    add(100, "gmock/gmock.h catch2/catch.hpp");
    add(12, "string bitset random chrono memory regex stdexcept");
    add(4,
        "algorithm functional vector map set unordered_map unordered_set queue deque stack list cmath math.h numeric");
    add(1, "array tuple utility optional variant string_view limits bit span");
    add(0,
        "cstdio cstdlib cstring cstdint cinttypes climits cfloat cctype cassert ctime cstddef "
        "stdio.h stdlib.h string.h stdint.h inttypes.h limits.h float.h ctype.h assert.h time.h stddef.h");
    return all;
  }();
  return costs;
}

constexpr double build_cost = 3;  // Building a set takes this many times as long as parsing it.
constexpr double share_saved = 0.85;
constexpr std::size_t most_kinds_compared = 24;

int cost_saved(const HeaderSet& headers, const std::vector<HeaderSet>& sets) {
  const HeaderSet* fit = best_fit(headers, sets);
  return fit == nullptr ? 0 : parse_cost(*fit);
}

// What the commonest kinds of source have in common, two at a time and all together.
std::set<HeaderSet> candidate_sets(const std::map<HeaderSet, int>& kinds) {
  std::vector<std::pair<int, HeaderSet>> commonest;
  commonest.reserve(kinds.size());
  for (const auto& [headers, count] : kinds) commonest.emplace_back(-count, headers);
  std::ranges::sort(commonest);
  commonest.resize(std::min(commonest.size(), most_kinds_compared));
  std::set<HeaderSet> candidates{{everything}, {"iostream"}};
  for (const auto& one : commonest) {
    for (const auto& other : commonest) {
      HeaderSet shared;
      std::ranges::set_intersection(one.second, other.second, std::inserter(shared, shared.end()));
      if (!shared.contains(everything)) candidates.insert(shared);
    }
  }
  return candidates;
}

struct Opening {
  std::string pragmas;
  HeaderSet headers;
};

Opening opening_of(std::string_view source) {
  static const std::regex optimize(R"(# ?pragma +GCC +optimize ?\(?( ?"[-\w,= ]{1,100}" ?,?){1,9}\)?)");
  const std::string code = code_only(source);
  Opening opening;
  HeaderSet& headers = opening.headers;
  for (const std::string_view line : lines_of(code)) {
    // A backslash, or its trigraph, would join the next line to this one.
    const std::string_view written = source.substr(static_cast<std::size_t>(line.data() - code.data()), line.size());
    if (contains(written, "\\") || contains(written, "?\?")) break;
    std::string_view rest = trim(line);
    if (rest.empty()) continue;
    const std::string pragma(
        written.substr(static_cast<std::size_t>(rest.data() - line.data()), std::min<std::size_t>(rest.size(), 1000)));
    if (headers.empty() && std::regex_match(pragma, optimize)) {
      opening.pragmas += pragma + "\n";
      continue;
    }
    const auto take = [&rest](std::string_view word) {
      if (!rest.starts_with(word)) return false;
      rest = trim(rest.substr(word.size()));
      return true;
    };
    if (!take("#") || !take("include") || !rest.starts_with('<') || !rest.ends_with('>')) break;
    const std::string_view name = rest.substr(1, rest.size() - 2);
    if (!header_costs().contains(name)) break;
    headers.emplace(name);
  }
  return opening;
}

}  // namespace

std::string leading_pragmas(std::string_view source) { return opening_of(source).pragmas; }
HeaderSet leading_headers(std::string_view source) { return opening_of(source).headers; }

bool adds_to_the_library(std::string_view source) {
  const std::string text = "; " + std::string(source);  // So that every token of it has one before it.
  const std::vector<Token> tokens = tokens_of(text, {});
  std::set<std::string_view> macros;
  bool in_macro = false;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    in_macro &= !tokens[i].starts_line || tokens[i - 1] == "\\";
    if (tokens[i - 1] == "#" && tokens[i] == "define") {
      in_macro = true;
      macros.insert(tokens[i + 1].text);
    }
    const std::string_view name = tokens[i + 1].text;
    const bool may_be_its = name == "std" || name.starts_with("__") || in_macro || macros.contains(name);
    if (tokens[i] == "namespace" && tokens[i - 1] != "using" && may_be_its) return true;
  }
  return false;
}

int parse_cost(const HeaderSet& headers) {
  int shared = 0;
  int own = 0;
  for (const std::string& name : headers) {
    const int cost = header_costs().contains(name) ? header_costs().at(name) : 0;
    if (cost > 4) {
      shared = std::max(shared, cost);
    } else {
      own += cost;
    }
  }
  return std::min(shared + own, 100);
}

const HeaderSet* best_fit(const HeaderSet& headers, const std::vector<HeaderSet>& sets) {
  const HeaderSet* best = nullptr;
  for (const HeaderSet& set : sets) {
    if (std::ranges::includes(headers, set) && (best == nullptr || parse_cost(set) > parse_cost(*best))) best = &set;
  }
  return best;
}

std::vector<HeaderSet> plan_headers(const std::vector<HeaderSet>& sources, const std::vector<HeaderSet>& built) {
  std::map<HeaderSet, int> kinds;
  for (const HeaderSet& headers : sources) ++kinds[headers];
  const std::set<HeaderSet> candidates = candidate_sets(kinds);
  std::vector<HeaderSet> sets = built;
  while (true) {
    const HeaderSet* best = nullptr;
    double best_gain = 0;
    for (const HeaderSet& candidate : candidates) {
      const int cost = parse_cost(candidate);
      double gain = -build_cost * cost;
      for (const auto& [headers, count] : kinds) {
        if (std::ranges::includes(headers, candidate))
          gain += share_saved * count * std::max(cost - cost_saved(headers, sets), 0);
      }
      if (gain > best_gain && cost > 4) std::tie(best, best_gain) = std::pair(&candidate, gain);
    }
    if (best == nullptr) break;
    sets.push_back(*best);
  }
  std::set<HeaderSet> used;
  for (const auto& [headers, count] : kinds) {
    if (const HeaderSet* fit = best_fit(headers, sets)) used.insert(*fit);
  }
  return {used.begin(), used.end()};
}

}  // namespace judge
