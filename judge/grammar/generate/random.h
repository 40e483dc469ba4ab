#pragma once

#include <bit>

#include "grammar/grammar.h"

namespace judge {

// Where in its range a value falls.
enum class Fill {
  random,
  low,
  high,
  edges,   // At or next to a bound, or zero.
  spread,  // Each order of magnitude equally often.
};

// SplitMix64 (Steele, Lea and Flood, 2014). The distributions use whole numbers only and nothing from <random>, so a
// seed gives the same values with every compiler and library. Changing any of this changes users' generated data.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31U);
  }

  // Uniform in [0, count), by Lemire's multiply-and-reject method. A count of 0 stands for 2^64.
  std::uint64_t below(std::uint64_t count) {
    if (count == 0) return next();
    while (true) {
      const unsigned __int128 product = static_cast<unsigned __int128>(next()) * count;
      const auto rest = static_cast<std::uint64_t>(product);
      if (rest >= count || rest >= (0 - count) % count) return static_cast<std::uint64_t>(product >> 64U);
    }
  }

  std::int64_t within(Range range) {
    return static_cast<std::int64_t>(range.low + Wide{below(static_cast<std::uint64_t>(range.size()))});
  }

  std::int64_t pick(Range range, Fill fill) {
    switch (fill) {
      case Fill::random: break;
      case Fill::low: return range.low;
      case Fill::high: return range.high;
      case Fill::edges: {
        const Wide edges[] = {range.low,           range.high,           range.low, range.high,
                              Wide{range.low} + 1, Wide{range.high} - 1, 0};
        return range.clamp(edges[below(std::size(edges))]);
      }
      case Fill::spread: {
        const auto bits = static_cast<std::uint64_t>(std::bit_width(static_cast<std::uint64_t>(range.size() - 1)));
        return within(range.near_simplest(std::int64_t{1} << std::min<std::uint64_t>(below(bits + 1), 62)));
      }
    }
    return within(range);
  }

  template <typename Value>
  void shuffle(std::vector<Value>& values) {
    for (std::size_t left = values.size(); left > 1; --left) std::swap(values[left - 1], values[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace judge
