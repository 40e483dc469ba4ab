// It is run as `check INPUT ANSWER FEEDBACK_FOLDER/`, and reads the submission's output on standard input.
#include <fstream>
#include <iostream>
#include <string>

constexpr int accepted = 42;
constexpr int wrong = 43;  // Any other exit code is a judge error.

int main(int /*argc*/, char** argv) {
  const auto refuse = [&](const char* why) {
    std::ofstream(std::string(argv[3]) + "judgemessage.txt") << why;
    return wrong;
  };
  long long n = 0;
  std::ifstream(argv[1]) >> n;

  long long a = 0;
  long long b = 0;
  if (!(std::cin >> a >> b)) return refuse("expected two numbers");
  if (std::string more; std::cin >> more) return refuse("there is more than two numbers");
  if (a < 1 || a >= n || b != n - a) return refuse("they are not two positive numbers that add up to n");
  return accepted;
}
