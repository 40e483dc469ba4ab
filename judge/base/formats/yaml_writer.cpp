#include "base/formats/yaml_writer.h"

#include <yaml-cpp/yaml.h>

namespace judge {

class YamlWriter {
 public:
  void write(const YamlOut& value, int levels) {
    using enum YamlOut::Kind;
    const bool is_block = levels > 0 && !value.children_.empty();
    if (is_block) remark_on(value);
    if (value.kind_ == text || value.kind_ == verbatim) {
      write_scalar(value.text_, value.kind_ == text);
    } else {
      out << (is_block ? YAML::Block : YAML::Flow) << (value.kind_ == map ? YAML::BeginMap : YAML::BeginSeq);
      for (const YamlOut& child : value.children_) {
        if (value.kind_ == map) write_scalar(child.key_, true);
        write(child, levels - 1);
      }
      out << (value.kind_ == map ? YAML::EndMap : YAML::EndSeq);
    }
    if (!is_block) remark_on(value);
  }

  YAML::Emitter out;

 private:
  void remark_on(const YamlOut& value) {
    if (!value.comment_.empty()) out << YAML::Comment(value.comment_);
  }

  // Text is quoted wherever some reader of YAML could take it for a number, a date or a truth value.
  void write_scalar(const std::string& text, bool is_text) {
    const bool is_word = !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_name_char) &&
                         !has(Strings{"true", "false", "yes", "no", "on", "off", "null"}, lower(text));
    if (is_text && !is_word) out << YAML::DoubleQuoted;
    text.empty() && !is_text ? out << YAML::Null : out << text;
  }
};

YamlOut::YamlOut(const Yaml& read) : kind_(read.is_list() ? Kind::list : Kind::map) {
  if (read.is_text()) std::tie(kind_, text_) = std::pair(read.is_quoted() ? Kind::text : Kind::verbatim, read.text());
  for (const Yaml& child : read.is_list() ? read.items() : (read.is_map() ? read.entries() : std::vector<Yaml>{})) {
    YamlOut& copy = children_.emplace_back(child);
    copy.key_ = child.key();
    if (!child) copy.kind_ = Kind::verbatim;
  }
}

YamlOut YamlOut::plain(std::string text) {
  YamlOut made(std::move(text));
  if (!made.text_.empty()) made.kind_ = Kind::verbatim;
  return made;
}

YamlOut YamlOut::map(const std::vector<Entry>& entries) {
  YamlOut made;
  for (const auto& [key, value] : entries) made.set(key, value);
  return made;
}

YamlOut YamlOut::list(const std::vector<YamlOut>& items) {
  YamlOut made;
  made.kind_ = Kind::list;
  made.children_ = items;
  return made;
}

YamlOut& YamlOut::set(const std::string& key, YamlOut value) {
  value.key_ = key;
  const auto known = std::ranges::find(children_, key, &YamlOut::key_);
  (known != children_.end() ? *known : children_.emplace_back()) = std::move(value);
  return *this;
}

YamlOut& YamlOut::remove(const Strings& keys) {
  std::erase_if(children_, [&](const YamlOut& child) { return has(keys, child.key_); });
  return *this;
}

YamlOut& YamlOut::comment(std::string remark) {
  comment_ = std::move(remark);
  return *this;
}

std::string YamlOut::text(int levels) const {
  YamlWriter writer;
  writer.write(*this, levels);
  return writer.out.c_str() + std::string(levels > 0 ? "\n" : "");
}

}  // namespace judge
