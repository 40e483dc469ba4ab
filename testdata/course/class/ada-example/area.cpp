#include <iostream>

int main() {
  long long w, h;
  std::cout << "How wide? ";
  std::cin >> w;
  std::cout << "How high (1 to 100000)? ";
  std::cin >> h;
  std::cout << "Area = " << w * h << " (" << (w * h % 2 ? "ODD" : "EVEN") << ")\n";
}
