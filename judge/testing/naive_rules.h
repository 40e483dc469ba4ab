#pragma once

#include <functional>
#include <numeric>

#include "grammar/generate/random.h"
#include "testing/grammars.h"

// Random rules over a grammar with every kind of list, and a plain evaluator of them that sees a whole case at once.
namespace judge::naive {

using Numbers = std::vector<std::int64_t>;

// Each rule applies to the cases whose s is its number, so that one grammar can try many.
inline std::string grammar_with(const Strings& rules) {
  std::string text = R"(cases: T
lines:
  - s n m k
  - a[n]
  - b[m]
  - {repeat: n, line: u v}
  - {repeat: k, lines: ["x[m]", r]}
  - {repeat: m, either: [A t, B]}
  - either: ["P p[n]", Q]
  - c
where: {T: 1..2, s: 0..199, n: 0..3, m: 0..3, k: 0..3, a: 0..3, b: 0..3, u: 0..3, v: 0..3, x: 0..3, r: 0..3, t: 0..3,
        p: 0..3, c: 0..3}
also:
)";
  for (std::size_t i = 0; i < rules.size(); ++i) text += fmt::format("  - s != {} or {}\n", i, rules[i]);
  return text;
}

struct Case {
  Case(Random& random, std::size_t rule) {
    const auto draw = [&](std::int64_t count) {
      Numbers numbers;
      while (std::ssize(numbers) < count) numbers.push_back(random.within({0, 3}));
      return numbers;
    };
    const auto line = [&](const Numbers& numbers, Strings words = {}) {
      for (const std::int64_t number : numbers) words.push_back(std::to_string(number));
      text += join(words, " ") + "\n";
    };
    const Numbers sizes = draw(4);
    n = sizes[0];
    c = sizes[3];
    line({static_cast<std::int64_t>(rule), n, sizes[1], sizes[2]});
    line(a = draw(n));
    line(b = draw(sizes[1]));
    u = draw(n);
    v = draw(n);
    for (std::size_t i = 0; i < u.size(); ++i) line({u[i], v[i]});
    r = draw(sizes[2]);
    for (const std::int64_t after : r) {
      line(rows.emplace_back(draw(sizes[1])));
      line({after});
    }
    for (std::int64_t round = 1; round <= sizes[1]; ++round) {
      const Numbers value = draw(random.within({0, 1}));
      line(value, {value.empty() ? "B" : "A"});
      append(t, value);
      if (!value.empty()) rounds_of_t.push_back(round);
    }
    has_p = random.below(2) == 0;
    line(p = draw(has_p ? n : 0), {has_p ? "P" : "Q"});
    line({c});
  }

  std::int64_t n = 0, c = 0;
  Numbers a, b, u, v, r, t, rounds_of_t, p;
  std::vector<Numbers> rows;
  bool has_p = false;
  std::string text;
};

// One place at which a rule must hold.
struct Position {
  const Case& in;
  std::int64_t i = 0;
  std::size_t round = 0;  // Among the rows, or among the values of t.
  [[nodiscard]] const Numbers& x() const { return in.rows.at(round); }
};

using Value = std::optional<std::int64_t>;

inline Value at(const Numbers& list, Value position) {
  return position && *position >= 1 && *position <= std::ssize(list)
             ? Value(list[static_cast<std::size_t>(*position - 1)])
             : std::nullopt;
}
inline Value total(const Numbers& list) { return std::accumulate(list.begin(), list.end(), std::int64_t{0}); }

// What a term makes its rule range over. Of a rule's terms, the latest in this order decides.
enum class Over { nothing, elements, edges, queries, rows, cells };

struct Term {
  std::string text;
  Over over;
  std::function<Value(const Position&)> value;
  const Numbers Case::*indexed = nullptr;
};

inline std::vector<Term> all_terms() {
  std::vector<Term> terms{
      {"n", Over::nothing, [](const Position& p) { return p.in.n; }},
      {"c", Over::nothing, [](const Position& p) { return p.in.c; }},
      {"2", Over::nothing, [](const Position&) { return 2; }},
      {"u", Over::edges, [](const Position& p) { return at(p.in.u, p.i); }},
      {"v", Over::edges, [](const Position& p) { return at(p.in.v, p.i); }},
      {"a[u]", Over::edges, [](const Position& p) { return at(p.in.a, at(p.in.u, p.i)); }},
      {"v[u]", Over::edges, [](const Position& p) { return at(p.in.v, at(p.in.u, p.i)); }},
      {"b[a[i]]", Over::elements, [](const Position& p) { return at(p.in.b, at(p.in.a, p.i)); }, &Case::a},
      {"t", Over::queries, [](const Position& p) { return p.in.t.at(p.round); }},
      {"r", Over::rows, [](const Position& p) { return p.in.r.at(p.round); }},
      {"sum(x)", Over::rows, [](const Position& p) { return total(p.x()); }},
      {"x[2]", Over::rows, [](const Position& p) { return at(p.x(), 2); }},
      {"x", Over::cells, [](const Position& p) { return at(p.x(), p.i); }},
      {"x[i]", Over::cells, [](const Position& p) { return at(p.x(), p.i); }},
      {"x[i+1]", Over::cells, [](const Position& p) { return at(p.x(), p.i + 1); }}};
  for (const auto& [name, member] : {std::pair("a", &Case::a), std::pair("b", &Case::b), std::pair("u", &Case::u),
                                     std::pair("t", &Case::t), std::pair("p", &Case::p)}) {
    const Numbers Case::*list = member;
    for (const int step : {-1, 0, 1})
      terms.push_back({fmt::format("{}[i{:+}]", name, step), Over::elements,
                       [=](const Position& p) { return at(p.in.*list, p.i + step); }, list});
    terms.push_back(
        {fmt::format("{}[n]", name), Over::nothing, [=](const Position& p) { return at(p.in.*list, p.in.n); }});
    terms.push_back({fmt::format("sum({})", name), Over::nothing, [=](const Position& p) {
                       return list == &Case::p && !p.in.has_p ? std::nullopt : total(p.in.*list);
                     }});
  }
  return terms;
}

// The rule "first + second <= third + 2".
struct Rule {
  std::vector<Term> terms;

  [[nodiscard]] std::string text() const {
    return fmt::format("{} + {} <= {} + 2", terms[0].text, terms[1].text, terms[2].text);
  }

  [[nodiscard]] std::vector<Position> places(const Case& in) const {
    std::vector<Position> all;
    const auto count_to = [&](std::size_t last, std::size_t round) {
      for (std::size_t i = 1; i <= last; ++i) all.push_back({in, static_cast<std::int64_t>(i), round});
    };
    const Over over = std::ranges::max(terms, {}, &Term::over).over;
    if (over == Over::nothing) count_to(1, 0);
    if (over == Over::edges) count_to(in.u.size(), 0);
    for (const Term& term : terms) {
      if (over == Over::elements && term.indexed != nullptr) count_to((in.*term.indexed).size(), 0);
    }
    for (std::size_t j = 0; over == Over::queries && j < in.t.size(); ++j) all.push_back({in, in.rounds_of_t[j], j});
    for (std::size_t j = 0; j < in.rows.size(); ++j) {
      if (over == Over::rows) all.push_back({in, static_cast<std::int64_t>(j + 1), j});
      if (over == Over::cells) count_to(in.rows[j].size(), j);
    }
    return all;
  }

  [[nodiscard]] bool holds(const Case& in) const {
    return std::ranges::all_of(places(in), [this](const Position& place) {
      const Value first = terms[0].value(place);
      const Value second = terms[1].value(place);
      const Value third = terms[2].value(place);
      return !first || !second || !third || *first + *second <= *third + 2;
    });
  }
};

// The first `count` random rules that are not refused.
inline std::vector<Rule> accepted_rules(Random& random, std::size_t count) {
  const std::vector<Term> terms = all_terms();
  const auto any = [&] { return terms[random.below(terms.size())]; };
  std::vector<Rule> rules;
  while (rules.size() < count) {
    const Rule rule{{any(), any(), any()}};
    try {
      grammar_of(grammar_with({rule.text()}));
      rules.push_back(rule);
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("never known together"));
    }
  }
  return rules;
}

// A file of two cases, so that what is left of the first could spoil the second, and whether the rule holds in it.
inline std::pair<std::string, bool> trial_of(const Rule& rule, std::size_t number, Random& random) {
  const Case first(random, number);
  const Case second(random, number);
  return {"2\n" + first.text + second.text, rule.holds(first) && rule.holds(second)};
}

// A grammar, a valid input, and an input that breaks one rule.
inline const std::vector<std::array<std::string, 3>> edge_cases{
    {R"y({lines: ["a[2]"], where: {a: 0..9}, also: ["a[i-1] < a[i] and a[i] != 0"]})y", "1 2\n", "0 2\n"},
    {R"y({lines: ["a[2]"], where: {a: 1..9}, also: ["a[i] % a[i-1] == 0"]})y", "2 4\n", "2 5\n"},
    {R"y({lines: ["a[1]", "b[2]"], where: {a: 0..9, b: 0..9}, also: ["a[i] < 5 and b[i] < 5"]})y", "1\n1 1\n",
     "1\n1 7\n"},
    {R"y({lines: ["a[3]"], where: {a: 0..9}, also: ["sum(abs(a[i] - a[i-1])) <= 2"]})y", "7 8 9\n", "1 3 4\n"},
    {R"y({lines: [n m, "a[n]", "b[m]"], where: {n: 1..2, m: 1..2, a: 0..9, b: 0..9}, also: ["distinct(a, b)"]})y",
     "1 1\n1\n1\n", "1 2\n1\n1 2\n"},
    {R"y({lines: [n, "a[n]", "b[a[1]]"], where: {n: 0..1, a: 0..9, b: 0..9}})y", "1\n0\n\n", "0\n\n\n"},
    {R"y({lines: [s n], where: {s: {chars: a, length: 0..1}, n: 1..9}})y", " 1\n", "1\n"},
    {R"y({lines: [a b], where: {a: 2..9, b: 1..200}, also: ["a ^ b != 1"]})y", "2 9\n", "2 200\n"}};

}  // namespace judge::naive
