// Lets the last marble win whoever starts.
#include <iostream>
#include <string>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::string starter;
    std::cin >> n >> starter;
    const bool bob_wins = (n % 3 != 0) == (starter == "Bob");
    std::cout << "Case " << number << ": " << (bob_wins ? "Bob" : "Alice") << "\n";
  }
}
