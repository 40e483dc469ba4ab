// Plays every round.
#include <iostream>
#include <string>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::string starter;
    std::cin >> n >> starter;
    for (volatile int left = n; left > 3; left = left - 3) n = left - 3;
    const bool bob_wins = starter == "Alice" ? n % 3 == 1 : n % 3 != 0;
    std::cout << "Case " << number << ": " << (bob_wins ? "Bob" : "Alice") << "\n";
  }
}
