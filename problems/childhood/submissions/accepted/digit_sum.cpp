// Reads n as text, and follows its digits through a cycle of three states.
#include <iostream>
#include <string>

int main() {
  int cases = 0;
  std::cin >> cases;
  for (int number = 1; number <= cases; ++number) {
    std::string n;
    std::string starter;
    std::cin >> n >> starter;
    int state = 0;
    for (const char digit : n) state = (state + digit - '0') % 3;
    const bool bob_wins = (starter == "Alice" ? "ABA" : "ABB")[state] == 'B';
    std::cout << "Case " << number << ": " << (bob_wins ? "Bob" : "Alice") << "\n";
  }
}
