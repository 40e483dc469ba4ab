// Leaves out the boxes that are 5 mod 6.
#include <iostream>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::cin >> n;
    int piles = 0;
    for (int box = 1; box <= n; ++box) {
      int cards = 0;
      std::cin >> cards;
      if (box % 6 == 0 || box % 6 == 2) piles ^= cards;
    }
    std::cout << "Case " << number << ": " << (piles != 0 ? "Alice" : "Bob") << "\n";
  }
}
