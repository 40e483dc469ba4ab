#include "testing/workspace.h"

namespace judge {
namespace {

class Groups : public testing::Test {
 protected:
  Groups() {
    space.write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1, memory: 32}\n"},
                 {"p/statement/problem.en.md", "Double it.\n"},
                 {"p/submissions/accepted/a.c", doubler}});
    for (const auto& [name, n] : std::map<std::string, int>{
             {"sample/1", 1}, {"secret/a", 4}, {"secret/b", 7}, {"secret/large-1", 60}, {"secret/large-2", 100}})
      space.write({{"p/data/" + name + ".in", fmt::format("{}\n", n)},
                   {"p/data/" + name + ".ans", fmt::format("{}\n", 2 * n)}});
  }

  void group(const std::string& groups) const {
    space.write("p/judge.yaml", "input: {lines: [n], where: {n: 1..100}}\ngroups:\n" + groups);
  }

  const std::string up_to_60 = c_main(R"(int n; scanf("%d", &n); printf("%d\n", n <= 60 ? 2 * n : 0);)");
  Workspace space;
};

TEST_F(Groups, WeighTestsByBoundsRulesAndGlobs) {
  group(
      "  - {name: small, points: 30, where: {n: 1..10}}\n"
      "  - {name: even, points: 20, also: ['n % 2 == 0']}\n"
      "  - {name: large, label: n above 50, points: 50, tests: ['secret/large*'], scoring: tests}\n");
  space.write("p/data/secret/b.in", "7 \r\n\r\n");
  const Json result = space.submit("p", "a.c", up_to_60);
  EXPECT_THAT(each_of(result.at("groups"), "points"), ElementsAre("30.0", "0.0", "25.0", "55.0"));
  EXPECT_EQ(result.at("score"), 0.55);
  EXPECT_TRUE(ends(space.judge({"run", "p", "a.c"}), 1, "large, n above 50: WA"));
}

TEST_F(Groups, AnAssignmentMayHaveItsOwn) {
  group("  - {name: all, points: 1}\n");
  space.write({{"class/ann.c", up_to_60},
               {"hw.yaml",
                "problems:\n  - path: p\n    points: 10\n    groups: [{name: a, points: 3, where: {n: 1..60}}, "
                "{name: b, points: 1}]\n"}});
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 0));
  EXPECT_THAT(space.read("out/grades.csv"), HasSubstr("ann,,7.5,7.5"));
}

TEST_F(Groups, WhatCannotBeScoredIsRefused) {
  space.write("a.c", doubler);
  group("  - {name: large, points: 1, tests: [secret/lrage-1]}\n");
  EXPECT_TRUE(ends(space.judge({"run", "p", "a.c"}), 2, R"(holds no test; did you mean "secret/large-1"?)"));
  group("  - {name: small, points: 1, where: {n: 1..10}}\n");
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 0, "secret/large-1 is in no group"));
  space.write("p/data/secret/a.in", "four\n");
  EXPECT_TRUE(ends(space.judge({"run", "p", "a.c"}), 2, "a.in:1:1: its groups cannot be told"));
}

TEST_F(Groups, VerifyAndTheReportWarnOfPointsForAConstant) {
  EXPECT_THAT(space.judge({"verify", "p"}).said(), Not(HasSubstr("would earn")));
  space.write({{"p/data/secret/zero.in", "0\n"}, {"p/data/secret/zero.ans", "0\n"}, {"class/ann.c", doubler}});
  const char* warning = "always prints \"0\" would earn 20% of the points";
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 0, warning));
  EXPECT_TRUE(ends(space.judge({"grade", "p", "class", "--out", "out"}), 0, warning));
  EXPECT_THAT(space.read("out/report.html"), HasSubstr("would earn 20%"));
  space.write("p/judge.yaml", "groups: [{name: all, points: 1}]\n");
  EXPECT_THAT(space.judge({"verify", "p"}).said(), Not(HasSubstr("would earn")));
}

TEST_F(Groups, VerifyNamesALanguageThatNoSolutionVouchesFor) {
  space.edit("p/problem.yaml", "limits", "languages: [c, java]\nlimits");
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 0, "no accepted solution in Java shows"));
}

}  // namespace
}  // namespace judge
