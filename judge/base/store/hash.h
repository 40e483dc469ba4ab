#pragma once

#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>

#include "base/os/files.h"
#include "base/store/fields.h"
#include "base/text/strings.h"

namespace judge {

using Digest = std::string;  // SHA-256, in hexadecimal.

Digest digest_of(std::string_view content);
Digest digest_of(const Fd& file);

// A field that stored keys were made without. It is no part of a key while it has its default.
template <typename Value>
struct Newer {
  Value value{};
};

// Digests a sequence of values: texts, numbers, and lists, tuples and structs of them. Each is delimited, so
// ("ab", "c") and ("a", "bc") differ.
class Hasher {
 public:
  template <typename Value>
  Hasher& add(const Value& value) {
    if constexpr (std::is_convertible_v<const Value&, std::string_view>) {
      add_text(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
      add_text(decimal(value, std::numeric_limits<Value>::max_digits10));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      add_text(std::to_string(static_cast<std::int64_t>(value)));
    } else if constexpr (std::ranges::sized_range<Value>) {
      add(std::ssize(value));
      for (const auto& item : value) add(item);
    } else if constexpr (requires { *value; }) {
      value ? add(true).add(*value) : add(false);
    } else if constexpr (requires { value.fields(); }) {
      add(value.fields());
    } else {
      std::apply([this](const auto&... field) { (this->add(field), ...); }, value);
    }
    return *this;
  }
  template <typename Value>
  Hasher& add(const Newer<Value>& field) {
    return field.value == Value{} ? *this : add(field.value);
  }
  Hasher& add(Duration time) { return add(time.count()); }
  Hasher& add(Bytes size) { return add(size.count); }
  Hasher& add(const NamedFile& file) { return add(file.name).add(file.content); }
  [[nodiscard]] Digest digest() const { return digest_of(fields_); }

 private:
  void add_text(std::string_view text);

  std::string fields_;
};

// The key of a piece of work: the digest of all that it consumes.
template <typename... Values>
Digest key_for(const Values&... values) {
  return Hasher().add(std::tie(values...)).digest();
}

}  // namespace judge
