#pragma once

#include <memory>

#include "base/os/fd.h"

namespace judge {

// Reads a file token by token in constant memory. A copy reads on from the same place, independently.
class Tokens {
 public:
  // A longer token comes in pieces. Two files are cut at the same places, so comparing piece by piece is exact.
  static constexpr std::size_t longest = 1 << 15;

  // With `keep_space`, each run of white space is a token too.
  Tokens(const Fd& file, bool keep_space);

  [[nodiscard]] bool at_end() const { return size_ == 0; }
  [[nodiscard]] std::string_view token() const { return {buffer_.get() + start_, size_}; }
  [[nodiscard]] bool continues() const { return continues_; }  // It is a later piece of a long token.
  // From the token's start to the end of its line, or a few hundred bytes of that.
  [[nodiscard]] std::string_view rest_of_line() const;
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] std::int64_t offset() const { return offset_ + static_cast<std::int64_t>(start_); }
  void advance();

 private:
  void refill();

  const Fd* file_;
  bool keep_space_;
  std::size_t capacity_;
  std::shared_ptr<char[]> buffer_;  // Shared with copies until one of them reads on.
  std::int64_t offset_ = 0;         // Of the buffer, in the file.
  std::size_t filled_ = 0;
  bool file_ended_ = false;
  std::size_t start_ = 0;
  std::size_t size_ = 0;
  bool continues_ = false;
  std::int64_t line_ = 1;
};

}  // namespace judge
