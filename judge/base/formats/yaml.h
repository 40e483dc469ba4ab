#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

// A YAML value that knows its place, so that every complaint about it names the file and the line.
class Yaml {
 public:
  // An absent file, like an empty one, gives an absent value.
  // The top level may give each of the `repeatable` keys more than once; their lists are then joined.
  static Yaml load(const fs::path& path, const Strings& repeatable = {});
  static Yaml parse(const std::string& text, const std::string& file, const Strings& repeatable = {});
  // One of the program's own resources, which needs none of the checks that read a user's file twice.
  static Yaml built_in(const std::string& name);

  // False for a missing key and for an empty value.
  explicit operator bool() const { return kind_ != Kind::absent; }
  [[nodiscard]] bool is_map() const { return kind_ == Kind::map; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::list; }
  [[nodiscard]] bool is_text() const { return kind_ == Kind::text; }
  [[nodiscard]] bool is_quoted() const { return quoted_; }
  [[nodiscard]] const std::string& key() const { return key_; }  // The key that this is the value of.

  const Yaml& operator[](std::string_view key) const;
  // The value of a key that must be there; `example` is shown if it is not.
  [[nodiscard]] const Yaml& required(std::string_view key, std::string_view example) const;
  [[nodiscard]] const std::vector<Yaml>& entries() const;  // A map's values, in the file's order.
  [[nodiscard]] const std::vector<Yaml>& items() const;    // A list's.
  void allow_only(const Strings& keys) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::string text_or(std::string_view fallback) const { return *this ? text() : std::string(fallback); }
  [[nodiscard]] Strings texts() const;  // A list of texts, or one text.
  [[nodiscard]] Strings words() const;  // A list of texts, or one text split at spaces.
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  // The index of this text among `choices`, in any letter case.
  [[nodiscard]] std::size_t choice(const Strings& choices) const;
  // The value on one line, without its comments or layout.
  [[nodiscard]] std::string canonical() const;

  [[nodiscard]] Place place() const;
  [[noreturn]] void fail(Message message, Message cure = {}) const;

 private:
  friend class YamlReader;
  enum class Kind { absent, text, list, map };
  struct Document {
    std::string file;
    Strings lines;

    [[nodiscard]] Place place_at(int line, int column) const;  // Both count from 0.
  };
  [[noreturn]] void fail_expecting(std::string_view expected, std::string_view cure = "") const;

  Kind kind_ = Kind::absent;
  bool quoted_ = false;
  std::shared_ptr<const Document> document_;
  int line_ = 0;  // Those of its key, if it has one.
  int column_ = 0;
  std::string key_;
  std::string text_;
  std::vector<Yaml> children_;
};

// The value of an `encoding` key; empty if it is absent.
std::string read_encoding(const Yaml& value);

// A share that is written with its percent sign, from 0 to 1.
double read_percent(const Yaml& value);

}  // namespace judge
