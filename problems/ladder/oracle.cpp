// Plays the game out by search, from the rules alone.
#include <iostream>

#include "reference/game.h"

namespace {

struct Boxes {
  using Position = std::vector<int>;  // Box b is at index b - 1.

  static std::vector<Position> moves(const Position& cards) {
    std::vector<Position> next;
    for (std::size_t from = 1; from <= cards.size(); ++from) {
      for (std::size_t to = 1; to < from; ++to) {
        if ((from + to) % 2 == 0 || (from + to) % 3 != 0) continue;
        for (int moved = 1; moved <= cards[from - 1]; ++moved) {
          next.push_back(cards);
          next.back()[from - 1] -= moved;
          next.back()[to - 1] += moved;
        }
      }
    }
    return next;
  }
};

}  // namespace

int main() {
  reference::Solver<Boxes> solver;
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    std::size_t boxes = 0;
    std::cin >> boxes;
    Boxes::Position cards(boxes);
    for (int& count : cards) std::cin >> count;
    std::cout << "Case " << number << ": " << (solver.solve(cards) == reference::Outcome::win ? "Alice" : "Bob")
              << "\n";
  }
}
