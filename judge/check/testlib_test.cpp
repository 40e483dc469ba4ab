#include "testing/workspace.h"

namespace judge {
namespace {

// The checker stands in for testlib.h, which ends a program by writing one line to standard error and exiting.
class TestlibScore : public testing::Test {
 protected:
  [[nodiscard]] std::string result_of(const std::string& spec, const std::string& line, int exit_code) const {
    space.write({{"p/problem.yaml", "limits: {time_limit: 1}\n" + spec},
                 {"p/judge.yaml", "testlib: {checker: check.c}"},
                 {"p/check.c", c_main(fmt::format(R"(fputs("{}\n", stderr); return {};)", line, exit_code))},
                 {"p/data/secret/1.in", "1\n"},
                 {"p/data/secret/1.ans", "2\n"}});
    const Json result = space.submit("p", "a.c", doubler);
    return fmt::format("{} {}", result.at("verdict").get<std::string>(), result.at("score").dump());
  }

  Workspace space;
};

TEST_F(TestlibScore, IsAShareOfTheTestInAProblemWithNoScale) {
  const std::tuple<const char*, int, const char*> rows[] = {{"points 0 none", 7, "WA 0.0"},
                                                            {"points 0.25", 7, "WA 0.25"},
                                                            {"thinking\\npoints 1 all", 7, "AC 1.0"},
                                                            {"points 10", 7, "JE null"},
                                                            {"points points_info=4", 7, "JE null"},
                                                            {"partially correct (0) none", 0, "WA 0.0"},
                                                            {"partially correct (7) ", 7, "WA 0.07"},
                                                            {"partially correct (50) half", 100, "WA 0.5"},
                                                            {"partially correct (100) ", 100, "AC 1.0"},
                                                            {"partially correct (150) ", 150, "JE null"},
                                                            {"wrong answer found partially correct (1) ", 1, "WA 0.0"}};
  for (const auto& [line, code, expected] : rows) EXPECT_EQ(result_of("", line, code), expected) << line;
}

TEST_F(TestlibScore, IsPointsInAScoringProblem) {
  const std::string current = "type: scoring\nproblem_format_version: 2025-09";
  EXPECT_EQ(result_of(current, "points 30", 7), "AC 0.3");
  EXPECT_EQ(result_of(current, "points 0", 7), "WA 0.0");
  EXPECT_EQ(result_of(current, "points 101", 7), "JE null");
  EXPECT_EQ(result_of(current, "partially correct (40) ", 40), "AC 0.4");
  EXPECT_EQ(result_of("type: scoring", "partially correct (40) ", 40), "AC 0.4");
  EXPECT_EQ(result_of("type: scoring", "points 3", 7), "JE null");  // Out of a best score of 1.
}

}  // namespace
}  // namespace judge
