#pragma once

#include <optional>
#include <string>

namespace judge {

// The range of a whole number that 64 bits cannot hold. Such a number is kept as its digits.
struct LongRange {
  // From "1..10^100". Nothing if both bounds fit in 64 bits, or if either is not of the form 123, 2^100 or 5*10^20-1.
  static std::optional<LongRange> parse(std::string_view range);

  [[nodiscard]] bool holds(std::string_view number) const;

  // The digits as a number without leading zeros, moved into the range.
  [[nodiscard]] std::string clamp(std::string_view digits) const;

  std::string low;
  std::string high;
};

}  // namespace judge
