#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/units.h"

namespace judge {

// The one owner of a file descriptor. Reads take an offset, so that threads can share a file.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int number) : number_(number) {}
  Fd(Fd&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Fd() { close(); }

  static Fd for_reading(const std::filesystem::path& path);
  static Fd in_memory(std::string_view content = {});
  static std::pair<Fd, Fd> pipe();  // The reading end, then the writing end.

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close();

  [[nodiscard]] Bytes size() const;
  // Fills `buffer`, or as much of it as the file allows, and returns the filled part.
  [[nodiscard]] std::string_view read_at(std::int64_t offset, std::span<char> buffer) const;
  [[nodiscard]] std::string head(Bytes most) const;
  [[nodiscard]] std::string content() const { return head(size()); }
  // `name` is for the error message.
  void write(std::string_view data, std::string_view name = "a temporary file") const;
  void append_file(const Fd& source, std::string_view name = "a temporary file") const;
  void rewind() const;

  // Calls `visit` on each piece of the file in turn, until it returns false. Returns whether it reached the end.
  template <typename Visit>
  bool each_piece(Visit visit) const {  // NOLINT(modernize-use-nodiscard): most callers never stop early.
    char buffer[1 << 16];
    for (std::int64_t offset = 0;; offset += sizeof buffer) {
      const std::string_view piece = read_at(offset, buffer);
      if (!piece.empty() && !visit(piece)) return false;
      if (piece.size() < sizeof buffer) return true;
    }
  }

 private:
  int number_ = -1;
};

}  // namespace judge
