// Tries every pair of boxes again in each case.
#include <iostream>

bool odd[10001];

bool is_odd(int box) {
  bool found = false;
  for (volatile int target = 1; target < box; target = target + 1) {
    if ((box + target) % 2 == 1 && (box + target) % 3 == 0) found = !odd[target];
  }
  return found;
}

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
      if (odd[box] = is_odd(box)) piles ^= cards;
    }
    std::cout << "Case " << number << ": " << (piles != 0 ? "Alice" : "Bob") << "\n";
  }
}
