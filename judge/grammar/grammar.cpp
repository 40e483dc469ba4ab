#include "grammar/grammar.h"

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

}  // namespace judge
