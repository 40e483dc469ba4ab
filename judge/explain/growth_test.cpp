#include "explain/growth.h"

#include <cmath>

#include "testing/workspace.h"

namespace judge {
namespace {

// "unclear" if no law fits. Every other timing is a tenth too long.
std::string law_of(const std::vector<double>& sizes, const std::function<double(double)>& seconds) {
  std::vector<Timing> timings;
  timings.reserve(sizes.size());
  for (const double size : sizes) timings.push_back({size, seconds(size) * (timings.size() % 2 == 0 ? 1.1 : 1)});
  const std::optional<Growth> growth = Growth::fit(timings);
  return growth ? growth->in_words("n") : "unclear";
}

TEST(Growth, ALawIsNamedThroughNoise) {
  const std::vector<double> sizes{1000, 1400, 2000, 2800, 4000};
  EXPECT_EQ(law_of(sizes, [](double n) { return n / 1e4; }), "like n");
  EXPECT_EQ(law_of(sizes, [](double n) { return n * n / 1e8; }), "like n^2");
  EXPECT_EQ(law_of(sizes, [](double n) { return n * n * n / 1e11; }), "like n^3");
  EXPECT_EQ(law_of({20, 21, 22, 23, 24}, [](double n) { return std::pow(2, n) / 1e8; }), "like 2^n");
  EXPECT_EQ(law_of({30, 31, 32, 33, 34}, [](double n) { return std::pow(1.6, n) / 1e8; }), "exponentially with n");
}

TEST(Growth, NothingIsSaidWhereNoLawFits) {
  const std::vector<double> sizes{1000, 2000, 4000, 8000};
  EXPECT_EQ(law_of(sizes, [](double /*n*/) { return 0.3; }), "unclear");
  EXPECT_EQ(law_of(sizes, [](double n) { return std::pow(n, 1.5) / 1e6; }), "unclear");
  EXPECT_EQ(law_of(sizes, [](double n) { return n > 5000 ? 0.9 : 0.01; }), "unclear");
  EXPECT_EQ(law_of({1000, 4000}, [](double n) { return n * n / 1e8; }), "unclear");
}

TEST(Timeouts, AHangGetsItsSmallestInput) {
  const Workspace space;
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}"},
               {"p/judge.yaml", "input: {lines: [n], where: {n: 1..1000}}"},
               {"p/submissions/accepted/a.c", doubler},
               {"p/data/secret/1.in", "500\n"},
               {"p/data/secret/1.ans", "1000\n"}});
  const Json result = space.submit("p", "a.c", c_main(R"(long n; scanf("%ld", &n);
      for (volatile long i = 0; n >= 3 && i < 100000000000; ++i) {}
      printf("%ld\n", 2 * n);)"));
  EXPECT_EQ(result.at("verdict"), "TLE");
  EXPECT_EQ(result.at("counterexample").at("input"), "3\n");
  EXPECT_THAT(dump(result.at("hints")), HasSubstr("a loop that never ends"));
}

}  // namespace
}  // namespace judge
