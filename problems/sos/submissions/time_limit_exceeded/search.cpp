// Searches the whole game tree.
#include <iostream>
#include <string>

int best(std::string row) {
  if (row.find("SOS") != std::string::npos) return -1;
  int value = row.find('.') == std::string::npos ? 0 : -1;
  for (char& cell : row) {
    if (cell != '.') continue;
    for (const char letter : {'S', 'O'}) {
      cell = letter;
      if (value < 1) value = std::max(value, -best(row));
    }
    cell = '.';
  }
  return value;
}

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::cin >> n;
    std::cout << "Case #" << number << ": " << (best(std::string(n, '.')) > 0 ? "Panda" : best(std::string(n, '.')) < 0 ? "Sheep" : "Draw") << "\n";
  }
}
