#include "reference/game.h"

#include <gtest/gtest.h>

#include <array>

namespace reference {
namespace {

struct Nim {
  using Position = std::array<int, 3>;

  static std::vector<Position> moves(const Position& heaps) {
    std::vector<Position> next;
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      for (int left = 0; left < heaps.at(heap); ++left) next.emplace_back(heaps).at(heap) = left;
    }
    return next;
  }
};

TEST(Solver, AgreesWithBoutonOnNormalAndMisereNim) {
  Solver<Nim> normal;
  Solver<Nim> misere({}, Play::misere);
  for (int code = 0; code < 6 * 6 * 6; ++code) {
    const Nim::Position heaps{code % 6, code / 6 % 6, code / 36};
    const bool balanced = (heaps[0] ^ heaps[1] ^ heaps[2]) == 0;
    const bool only_ones = std::ranges::max(heaps) <= 1;
    EXPECT_EQ(normal.solve(heaps) == Outcome::lose, balanced) << code;
    EXPECT_EQ(misere.solve(heaps) == Outcome::lose, balanced != only_ones) << code;
  }
}

// Take one or two. Whoever faces 1 has lost, and 0 is a draw.
struct Countdown {
  using Position = int;

  static std::vector<int> moves(int left) { return {left - 1, left - 2}; }
  static std::optional<Outcome> result(int left) {
    return left > 1 ? std::nullopt : std::optional(left == 1 ? Outcome::lose : Outcome::draw);
  }
};

struct SlowDraw : Countdown {
  static std::vector<int> moves(int left) { return {left - 2}; }
};

TEST(Solver, PrefersAWinToADraw) { EXPECT_EQ(Solver<Countdown>().solve(2), Outcome::win); }

TEST(Solver, CarriesADrawThroughAVeryLongGame) { EXPECT_EQ(Solver<SlowDraw>().solve(200'000), Outcome::draw); }

}  // namespace
}  // namespace reference
