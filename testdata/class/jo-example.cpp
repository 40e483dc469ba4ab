#include <vector>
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
    std::cin >> n;
    std::vector<int> seen(1000);
    seen.at(n) = 1;
    std::cout << "Case #" << number << ": " << winner(n) << "\n";
  }
}
