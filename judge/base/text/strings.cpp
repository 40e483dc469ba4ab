#include "base/text/strings.h"

#include <fmt/format.h>

#include <numeric>

namespace judge {

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = lower(c);
  return lowered;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

Strings words_of(std::string_view text) {
  Strings words;
  while (!(text = trim(text)).empty()) {
    text.remove_prefix(words.emplace_back(text.begin(), std::ranges::find_if(text, is_space)).size());
  }
  return words;
}

std::string join(const Strings& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
    replaced.append(text.substr(0, at)).append(to);
  }
  return replaced.append(text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// Insertions, deletions, substitutions and swaps of neighbours each cost one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(before, above);
    std::swap(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

std::optional<std::string> nearest(std::string_view typed, const Strings& known) {
  std::optional<std::string> best;
  std::size_t least = typed.size() < 6 ? 2 : 3;
  for (const std::string& name : known) {
    const std::size_t distance = edit_distance(lower(typed), lower(name));
    if (distance < least && distance < typed.size()) {
      least = distance;
      best = name;
    }
  }
  return best;
}

std::string suggestion(std::string_view typed, const Strings& known) {
  if (const auto name = nearest(typed, known)) return fmt::format("did you mean \"{}\"?", *name);
  if (known.empty()) return "there are none to choose from";
  constexpr std::size_t most_listed = 20;
  Strings listed(known.begin(), known.begin() + static_cast<std::ptrdiff_t>(std::min(known.size(), most_listed)));
  if (known.size() > most_listed) listed.emplace_back("...");
  return "use one of: " + join(listed, ", ");
}

std::string without_spans(std::string_view text, std::string_view first, std::string_view last) {
  std::string kept;
  for (std::size_t start = 0; (start = text.find(first)) != std::string_view::npos;) {
    const std::size_t end = text.find(last, start + first.size());
    if (end == std::string_view::npos) break;
    kept.append(text.substr(0, start));
    text.remove_prefix(end + last.size());
  }
  return kept.append(text);
}

}  // namespace judge
