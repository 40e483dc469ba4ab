// Carries its XOR from one case into the next.
#include <iostream>

int main() {
  int cases = 0;
  std::cin >> cases;
  int piles = 0;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::cin >> n;
    for (int box = 1; box <= n; ++box) {
      int cards = 0;
      std::cin >> cards;
      if (box % 6 == 0 || box % 6 == 2 || box % 6 == 5) piles ^= cards;
    }
    std::cout << "Case " << number << ": " << (piles != 0 ? "Alice" : "Bob") << "\n";
  }
}
