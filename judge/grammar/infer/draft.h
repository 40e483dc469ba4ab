#pragma once

#include "base/formats/yaml_writer.h"
#include "grammar/infer/observed.h"

namespace judge::infer {

// A grammar in the making.
struct Draft {
  struct Entry {
    std::string name;
    std::string low;
    std::string high;
    YamlOut rest;           // The other keys of a map. Empty for a whole number.
    std::string range_key;  // Under which the range goes in that map, if anywhere.
    std::string remark;
    std::string plain_high;  // For a count whose `high` names another, which may be chance.
  };
  struct Claim {
    std::string rule;
    std::string remark;
    Strings implies;  // Rules that say nothing more.
  };

  [[nodiscard]] std::string text() const;

  // Nothing if the grammar is refused.
  [[nodiscard]] std::optional<Grammar> grammar() const;

  std::optional<YamlOut> cases;
  std::vector<YamlOut> lines;
  std::vector<Entry> where;
  std::vector<Claim> also;
  std::vector<Claim> to_try;  // Rules that may hold, the stronger first.
};

Draft describe(const Layout& layout, const Observations& seen, const Strings& names = {});

}  // namespace judge::infer
