#pragma once

#include <concepts>

#include "base/formats/yaml.h"

namespace judge {

// A value that is to be written as YAML.
class YamlOut {
 public:
  using Entry = std::pair<std::string, YamlOut>;

  YamlOut() = default;  // An empty map.
  YamlOut(const Yaml& read);
  YamlOut(std::string text) : kind_(Kind::text), text_(std::move(text)) {}
  YamlOut(const char* text) : YamlOut(std::string(text)) {}
  template <typename Number>
  requires std::is_arithmetic_v<Number> YamlOut(Number number)
      : kind_(Kind::verbatim), text_(decimal(static_cast<double>(number), 6)) {}
  YamlOut(const Strings& texts) : YamlOut(list({texts.begin(), texts.end()})) {}
  // Text that is quoted only where YAML needs it, for a key that never takes it for a number.
  static YamlOut plain(std::string text);
  static YamlOut map(const std::vector<Entry>& entries);
  static YamlOut list(const std::vector<YamlOut>& items);

  // For a map. A key that is there keeps its place.
  YamlOut& set(const std::string& key, YamlOut value);
  YamlOut& remove(const Strings& keys);
  [[nodiscard]] bool empty() const { return text_.empty() && children_.empty(); }
  // A remark at the end of the value's first line.
  YamlOut& comment(std::string remark);

  // The first `levels` of maps and lists take a line for each item, and those inside are written in brackets.
  [[nodiscard]] std::string text(int levels = 1) const;

 private:
  friend class YamlWriter;
  enum class Kind { text, verbatim, list, map };

  Kind kind_ = Kind::map;
  std::string key_;
  std::string text_;
  std::string comment_;
  std::vector<YamlOut> children_;
};

}  // namespace judge
