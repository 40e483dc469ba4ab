#include "grammar/grammar.h"
#include "grammar/rules.h"

namespace judge {

std::optional<Slot> Grammar::find(std::string_view name) const {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  if (found == variables.end()) return std::nullopt;
  return static_cast<Slot>(found - variables.begin());
}

Strings Grammar::names() const {
  Strings all;
  for (const Variable& variable : variables) {
    if (!variable.name.empty()) all.push_back(variable.name);
  }
  return all;
}

bool Grammar::has_rule(Rule::Kind kind, Slot column) const {
  return std::ranges::any_of(rules, [&](const Rule& rule) { return rule.kind == kind && has(rule.columns, column); });
}

Range Grammar::case_counts() const {
  return {static_cast<std::int64_t>(variables[count].low.number),
          static_cast<std::int64_t>(variables[count].high.number)};
}

std::string Grammar::join(const std::vector<std::string_view>& parts) const {
  std::string text = cases == Cases::counted ? std::to_string(parts.size()) + "\n" : "";
  std::size_t size = text.size() + last_line.size();
  for (const std::string_view part : parts) size += part.size();
  text.reserve(size);
  for (const std::string_view part : parts) text += part;
  text += last_line;
  return text;
}

std::string Variable::fitted(std::string_view text, Range lengths) const {
  if (long_range) return long_range->clamp(text);
  const auto nearest_letter = [&](std::size_t at, std::string_view allowed) {
    const std::size_t wanted = at < text.size() ? alphabet.find(text[at]) : 0;
    return wanted != std::string::npos && has(allowed, alphabet[wanted]) ? alphabet[wanted]
                                                                         : allowed[wanted % allowed.size()];
  };
  if (!pattern || pattern->matches(text)) return std::string(text);
  for (std::int64_t step = 0; step < 2 * std::ssize(pattern->states) + 2; ++step) {
    const std::int64_t length = std::ssize(text) + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
    if (auto word =
            lengths.holds(length) ? pattern->spell(static_cast<std::size_t>(length), nearest_letter) : std::nullopt)
      return *word;
  }
  throw Broken{
      fmt::format(R"(the pattern of "{}" matches no text of {} to {} characters)", name, lengths.low, lengths.high)};
}

}  // namespace judge
