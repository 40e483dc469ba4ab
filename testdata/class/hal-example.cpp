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
    std::vector<int> memo(n > 900 ? 90000000 : 1, 1);
    if (memo[n % memo.size()] == 0) return 1;
    std::cout << "Case #" << number << ": " << winner(n) << "\n";
  }
}
