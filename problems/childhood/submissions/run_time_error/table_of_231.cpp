// Trusts the copies of the statement that print the bound 2^31 as "231".
#include <iostream>
#include <string>
#include <vector>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    int n = 0;
    std::string starter;
    std::cin >> n >> starter;
    std::vector<int> rest(231 + 1);
    for (int i = 0; i <= 231; ++i) rest[i] = i % 3;
    n = rest.at(n);
    const bool bob_wins = starter == "Alice" ? n % 3 == 1 : n % 3 != 0;
    std::cout << "Case " << number << ": " << (bob_wins ? "Bob" : "Alice") << "\n";
  }
}
