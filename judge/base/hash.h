#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/files.h"
#include "base/strings.h"

namespace judge {

using Digest = std::string;  // SHA-256, in hexadecimal.

Digest digest_of(std::string_view content);
Digest digest_of(const Fd& file);

// Digests a sequence of fields. Each is delimited, so ("ab", "c") and ("a", "bc") differ.
class Hasher {
 public:
  Hasher& add(std::string_view field);
  Hasher& add(std::int64_t field) { return add(std::to_string(field)); }
  Hasher& add(Duration field) { return add(field.count()); }
  Hasher& add(Bytes field) { return add(field.count); }
  Hasher& add(const Strings& fields);
  Hasher& add(const std::vector<NamedFile>& files);
  [[nodiscard]] Digest digest() const { return digest_of(fields_); }

 private:
  std::string fields_;
};

}  // namespace judge
