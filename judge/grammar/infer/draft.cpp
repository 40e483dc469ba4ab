#include "grammar/infer/draft.h"

namespace judge::infer {

std::string Draft::text() const {
  YamlOut input;
  if (cases) input.set("cases", *cases);
  YamlOut variables;
  for (const Entry& entry : where) {
    const std::string range = entry.low == entry.high ? entry.low : entry.low + ".." + entry.high;
    YamlOut value = entry.rest.empty() ? YamlOut::plain(range) : entry.rest;
    if (!entry.range_key.empty()) value.set(entry.range_key, YamlOut::plain(range));
    variables.set(entry.name, value.comment(entry.remark));
  }
  input.set("lines", YamlOut::list(lines)).set("where", variables);
  std::vector<YamlOut> rules;
  rules.reserve(also.size());
  for (const Claim& claim : also) rules.push_back(YamlOut::plain(claim.rule).comment(claim.remark));
  if (!rules.empty()) input.set("also", YamlOut::list(rules));
  return YamlOut().set("input", input).text(3);
}

std::optional<Grammar> Draft::grammar() const {
  try {
    return Grammar::read(Yaml::parse(text(), "the inferred grammar")["input"]);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace judge::infer
