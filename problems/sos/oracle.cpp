// Plays SOS out by search, from the rules alone.
#include <cstdint>
#include <iostream>
#include <tuple>

#include "reference/game.h"

namespace {

using reference::Outcome;

struct Sos {
  // One bit for each cell.
  struct Position {
    std::uint32_t s = 0;
    std::uint32_t o = 0;
    std::uint32_t empty = 0;

    bool operator<(const Position& other) const {
      return std::tie(s, o, empty) < std::tie(other.s, other.o, other.empty);
    }
  };

  static bool can_complete(const Position& row) {
    const auto has = [](std::uint32_t first, std::uint32_t second, std::uint32_t third) {
      return (first & second >> 1U & third >> 2U) != 0;
    };
    return has(row.empty, row.o, row.s) || has(row.s, row.empty, row.s) || has(row.s, row.o, row.empty);
  }

  // Ending the game a move early, when the win is there to be taken, keeps the search small.
  static std::optional<Outcome> result(const Position& row) {
    if (can_complete(row)) return Outcome::win;
    return row.empty == 0 ? std::optional(Outcome::draw) : std::nullopt;
  }

  static std::vector<Position> moves(const Position& row) {
    std::vector<Position> next;
    for (std::uint32_t cell = 1; cell <= row.empty; cell *= 2) {
      if ((row.empty & cell) == 0) continue;
      next.push_back({row.s, row.o | cell, row.empty - cell});
      next.push_back({row.s | cell, row.o, row.empty - cell});
    }
    return next;
  }
};

}  // namespace

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    unsigned cells = 0;
    std::cin >> cells;
    const Outcome outcome = reference::Solver<Sos>().solve({0, 0, (1U << cells) - 1});
    const char* const names[] = {"Sheep", "Draw", "Panda"};
    std::cout << "Case #" << number << ": " << names[static_cast<int>(outcome)] << "\n";
  }
}
