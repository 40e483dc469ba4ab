// It is run as `interact INPUT ANSWER FEEDBACK_FOLDER/`. It reads what the submission prints, and the other way round.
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
  int secret = 0;
  std::ifstream(argv[1]) >> secret;

  for (int guesses = 0; guesses < 10; ++guesses) {
    int guess = 0;
    if (!(std::cin >> guess)) return refuse("expected a guess");
    std::cout << (guess == secret ? "correct" : (guess < secret ? "higher" : "lower")) << '\n' << std::flush;
    if (guess == secret) return accepted;
  }
  return refuse("ten guesses were not enough");
}
