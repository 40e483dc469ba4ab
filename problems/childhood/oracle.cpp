// Plays the game out by search, from the rules alone.
#include <iostream>
#include <string>

#include "reference/game.h"

namespace {

struct Heap {
  using Position = int;

  static std::vector<int> moves(int marbles) {
    std::vector<int> left;
    for (int taken = 1; taken <= 2 && taken <= marbles; ++taken) left.push_back(marbles - taken);
    return left;
  }
};

}  // namespace

int main() {
  reference::Solver<Heap> last_loses({}, reference::Play::misere);
  reference::Solver<Heap> last_wins({}, reference::Play::normal);
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int marbles = 0;
    std::string starter;
    std::cin >> marbles >> starter;
    const bool alice_starts = starter == "Alice";
    const bool starter_wins = (alice_starts ? last_loses : last_wins).solve(marbles) == reference::Outcome::win;
    std::cout << "Case " << number << ": " << (starter_wins == alice_starts ? "Alice" : "Bob") << "\n";
  }
}
