#include "check/shortcuts.h"

#include <array>

#include "base/text/strings.h"

namespace judge {
namespace {

constexpr std::size_t piece_size = 1 << 16;

// A file with every token followed by exactly one space.
class Squeezed {
 public:
  explicit Squeezed(const Fd& file) : file_(file) {}

  // The bytes not yet taken; empty only at the end.
  std::string_view& pending() {
    while (pending_.empty() && !ended_) squeeze_next_piece();
    return pending_;
  }

 private:
  // No branch depends on the data, so the speed does not depend on how the tokens fall.
  void squeeze_next_piece() {
    static constexpr auto plain = [] {
      std::array<char, 256> table{};
      for (std::size_t c = 0; c < table.size(); ++c)
        table[c] = is_space(static_cast<char>(c)) ? ' ' : static_cast<char>(c);
      return table;
    }();
    std::string_view piece = file_.read_at(offset_, raw_);
    offset_ += std::ssize(piece);
    ended_ = piece.empty();
    if (ended_) piece = " ";
    char* out = squeezed_;
    unsigned in_token = in_token_;
#pragma GCC unroll 8
    for (const char c : piece) {
      const char mapped = plain[static_cast<unsigned char>(c)];
      const auto visible = static_cast<unsigned>(mapped != ' ');
      *out = mapped;
      out += visible | in_token;
      in_token = visible;
    }
    in_token_ = in_token;
    pending_ = {squeezed_, out};
  }

  const Fd& file_;
  std::int64_t offset_ = 0;
  unsigned in_token_ = 0;
  bool ended_ = false;
  std::string_view pending_;
  char raw_[piece_size];
  char squeezed_[piece_size];
};

}  // namespace

bool same_bytes(const Fd& answer, const Fd& output) {
  if (answer.size() != output.size()) return false;
  char buffer[piece_size];
  std::int64_t offset = 0;
  return answer.each_piece([&](std::string_view piece) {
    return piece == output.read_at(std::exchange(offset, offset + std::ssize(piece)), {buffer, piece.size()});
  });
}

bool same_but_for_spacing(const Fd& answer, const Fd& output) {
  Squeezed one(answer);
  Squeezed other(output);
  while (true) {
    std::string_view& a = one.pending();
    std::string_view& b = other.pending();
    const std::size_t size = std::min(a.size(), b.size());
    if (size == 0) return a.size() == b.size();
    if (a.substr(0, size) != b.substr(0, size)) return false;
    a.remove_prefix(size);
    b.remove_prefix(size);
  }
}

}  // namespace judge
