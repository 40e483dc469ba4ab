// level SEED CASES BOXES: cases in which the boxes that matter have an XOR of zero. Every other one then has one count
// changed by a single bit.
#include <iostream>
#include <random>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::mt19937_64 random(
      std::stoull(argv[1]));  // The standard fixes this engine's output, though not the distributions'.
  const int cases = std::stoi(argv[2]);
  std::cout << cases << "\n";
  for (int number = 0; number < cases; ++number) {
    std::vector<unsigned> cards(std::stoul(argv[3]));
    unsigned piles = 0;
    do {
      piles = 0;
      for (std::size_t box = 1; box <= cards.size(); ++box) {
        cards[box - 1] = random() % 101;
        if (box != 2 && (box % 6 == 0 || box % 6 == 2 || box % 6 == 5)) piles ^= cards[box - 1];
      }
      if (number % 2 == 1) piles ^= 1U << (number / 2 % 7);
    } while (piles > 100);
    cards[1] = piles;
    std::cout << cards.size() << "\n";
    for (std::size_t i = 0; i < cards.size(); ++i) std::cout << cards[i] << (i + 1 < cards.size() ? " " : "\n");
  }
}
