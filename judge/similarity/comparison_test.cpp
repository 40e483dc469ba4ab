#include "similarity/comparison.h"

#include <random>

#include "testing/workspace.h"

namespace judge {
namespace {

std::string random_program(std::mt19937& random, const std::string& name = "x") {
  std::string text;
  for (int line = 0; line < 30; ++line)
    text += fmt::format("{} ({} {} {}) {} += {};\n", random() % 2 == 0 ? "if" : "while", name, "<>+-*"[random() % 5],
                        random() % 9, name, random() % 9);
  return text;
}

std::vector<Fingerprint> prints_of(const std::string& text) { return fingerprints_of({{"a.c", text}}, {}); }

TEST(Similarity, NamesCommentsAndBracesChangeNothing) {
  EXPECT_EQ(prints_of("int f(int a) { if (a > 1) return a * 2; puts(\"Too low\"); }"),
            prints_of("// Mine.\nint g(int b) {\n if (b>1) { return b*2; } /* ! */ puts(\"too  low\");\n}"));
  EXPECT_NE(prints_of("if (a > 1) return a * 2;"), prints_of("if (a > 1) return a + 2;"));
}

TEST(Similarity, StarterCodeAndWhatMostShareAreLeftOut) {
  std::mt19937 random(1);
  const std::string starter = random_program(random);
  const std::string own = "for (;;) { y = z[y] ^ 77; z[y % 5] = y << 3; }\n";
  const Comparison two({prints_of(starter + own), prints_of(own + starter)}, prints_of(starter));
  EXPECT_THAT(lines_with(two.shared_by({0, 1}), starter + own, {}), ElementsAre(31));
  std::vector<std::vector<Fingerprint>> programs;
  programs.reserve(20);
  for (int i = 0; i < 20; ++i) programs.push_back(prints_of(starter + starter + random_program(random)));
  EXPECT_THAT(Comparison(programs, {}).pairs(0.4), IsEmpty());
}

TEST(Similarity, ALargeClassGivesEachPlantedCopyAndALeakThatManyHave) {
  std::mt19937 random(2);
  const std::string leak = random_program(random);
  std::vector<std::vector<Fingerprint>> programs;
  std::string last;
  for (int i = 0; i < 1000; ++i) {
    last = i % 100 == 1 ? replace_all(last, "x", "y").substr(100) + "z = 1;"
                        : (i % 10 == 5 ? leak : random_program(random));
    programs.push_back(prints_of(last));
  }
  std::set<std::size_t> found;
  for (const Comparison::Pair& pair : Comparison(programs, {}).pairs(0.6)) found.insert({pair.one, pair.other});
  for (std::size_t i = 0; i < programs.size(); ++i) EXPECT_EQ(found.contains(i), i % 100 < 2 || i % 10 == 5) << i;
}

}  // namespace
}  // namespace judge
