// Small rows from a table found by search. Past it, two more cells change nothing.
#include <iostream>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::cin >> n;
    while (n > 16) n -= 2;
    const char letter = "-DDDDDDPDPDPDPDPS"[n];
    std::cout << "Case #" << number << ": " << (letter == 'D' ? "Draw" : letter == 'P' ? "Panda" : "Sheep") << "\n";
  }
}
