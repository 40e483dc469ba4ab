#include <iostream>

const char* winner(int n) {
  if (n % 2 == 1) return n >= 7 ? "Panda" : "Draw";
  return n >= 16 ? "Sheep" : "Draw";
}

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::cin >> n
    std::cout << "Case #" << number << ": " << winner(n) << "\n";
  }
}
