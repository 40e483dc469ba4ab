// Finds each box's distance from the bottom by following one legal move, with no pattern assumed.
#include <iostream>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  std::vector<bool> odd(10001);
  for (int box = 1; box <= 10000; ++box) {
    const int target = 6 - (box + 3) % 6;  // The lowest box whose sum with this one is 3 mod 6.
    odd.at(box) = target < box && !odd.at(target);
  }
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::cin >> n;
    int piles = 0;
    for (int box = 1; box <= n; ++box) {
      int cards = 0;
      std::cin >> cards;
      if (odd.at(box)) piles ^= cards;
    }
    std::cout << "Case " << number << ": " << (piles != 0 ? "Alice" : "Bob") << "\n";
  }
}
