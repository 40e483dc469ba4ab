#include "grammar/generate/random.h"
#include "testing/workspace.h"

namespace judge {
namespace {

// Test N has the input N, and wants it back.
class SixTests : public testing::Test {
 protected:
  SixTests() {
    space.write("p/problem.yaml", "limits: {time_limit: 0.2}");
    for (int test = 1; test <= 6; ++test) {
      for (const char* extension : {"in", "ans"})
        space.write(fmt::format("p/data/secret/{}.{}", test, extension), fmt::format("{}\n", test));
    }
  }

  static std::string program(const std::string& fault) {
    return "#include <time.h>\n" + c_main(R"(int n; scanf("%d", &n); )" + fault + R"(; printf("%d\n", n);)");
  }

  const Workspace space;
};

TEST_F(SixTests, FailFastStopsAtTheSameTestOnAnyNumberOfCores) {
  for (const char* jobs : {"-j1", "-j4"}) {
    const Json result = space.submit("p", "a.c", program("if (n == 3) usleep(50000), n = 0; if (n == 4) abort()"),
                                     {"--fail-fast", "--fresh", jobs});
    EXPECT_THAT(each_of(result.at("tests"), "verdict"), ElementsAre("AC", "AC", "WA"));
    EXPECT_EQ(result.at("skipped"), 3);
    EXPECT_DOUBLE_EQ(result.at("score"), 2.0 / 6);
  }
}

TEST_F(SixTests, VerifyFailFastGoesOnToTheVerdictThatAFolderRequires) {
  space.write({{"p/submissions/accepted/a.c", program("")},
               {"p/submissions/wrong_answer/b.c", program("n = 1")},
               {"p/submissions/run_time_error/c.c", program("if (n == 5) abort(); n = 1")}});
  EXPECT_TRUE(ends(space.judge({"verify", "--fail-fast", "p"}), 0, ".W----"));
  space.write("p/submissions/run_time_error/c.c", program("n = 2"));
  EXPECT_TRUE(ends(space.judge({"verify", "--fail-fast", "p"}), 1, "no test gives it RTE"));
}

TEST_F(SixTests, AfterAClearTimeoutTheNextAreStoppedSoonerAndAreNoCloseCalls) {
  space.write("class/a.c", program("while (n > 1 && clock() < 2 * CLOCKS_PER_SEC) {}"));
  ASSERT_TRUE(ends(space.judge({"grade", "p", "class", "--out", "out", "-j1"}), 0));
  const Json tests = Json::parse(space.read("out/results.json")).at("results").at(0).at("tests");
  EXPECT_THAT(each_of(tests, "verdict"), ElementsAre("AC", "TLE", "TLE", "TLE", "TLE", "TLE"));
  double least = HUGE_VAL;
  for (std::size_t test = 2; test < tests.size(); ++test) least = std::min<double>(least, tests.at(test).at("cpu_ms"));
  EXPECT_GE(tests.at(1).at("cpu_ms"), 300);
  EXPECT_LT(least, 300);
  EXPECT_THAT(space.read("out/grades.csv"), Not(HasSubstr("within 20%")));
}

TEST_F(SixTests, ARunThatInferredTheLimitIsNotRepeated) {
  space.write({{"p/problem.yaml", "name: Six"}, {"p/submissions/accepted/a.c", program("")}});
  const Json inferred = space.judge({"verify", "--json", "p"}).result();
  EXPECT_THAT(each_of(inferred.at("tests"), "reused"), Each("true"));
  space.write("p/problem.yaml", "limits: {time_limit: 3}");
  EXPECT_THAT(each_of(space.judge({"verify", "--json", "p"}).result().at("tests"), "reused"), Each("false"));
}

TEST_F(SixTests, FeedbackKeepsTheTestsNumbersAndSaysWhyNothingIsEarned) {
  space.write({{"p/judge.yaml",
                "groups: [{name: a, points: 1, tests: ['1', '2', '3']}, {name: b, points: 1, tests: ['4', '5', '6']}]"},
               {"class/ann.c", program("if (n == 1 || n == 6) n = 0")},
               {"class/bob.c", program("if (n == 1) n = 0")},
               {"hw.yaml", "problems: [p]\nscoring: all_or_nothing\nfeedback: samples"}});
  ASSERT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 0));
  EXPECT_THAT(space.read("out/feedback/ann.txt"),
              AllOf(testing::ContainsRegex("secret test 6 +WA"), HasSubstr("2 more tests not run")));
  EXPECT_THAT(space.read("out/feedback/bob.txt"), HasSubstr("all or nothing"));
}

TEST_F(SixTests, SkippingNeverChangesThePointsUnderRandomGroups) {
  Random random(1);
  Strings all_tests{"run", "--json", "--no-shrink", "p"};
  for (int student = 0; student < 8; ++student)
    space.write(all_tests.emplace_back(fmt::format("class/s{}.c", student)),
                program(fmt::format("if ({} >> n & 1) n = 0", random.below(128) & random.below(128))));
  int skipped = 0;
  for (int round = 0; round < 12; ++round) {
    std::string groups = "groups:\n";
    for (int group = 0; group < 4; ++group) {
      groups +=
          fmt::format("- {{name: g{}, points: {}, tests: ['{}', '{}'], scoring: {}, needs: [{}]}}\n", group, 1 << group,
                      1 + random.below(6), 1 + random.below(6), random.below(3) == 0 ? "tests" : "all_or_nothing",
                      random.below(3) == 0 ? fmt::format("g{}", random.below(4)) : "");
    }
    space.write("p/judge.yaml", groups);
    const Json whole = space.judge(all_tests).json().at("results");
    const Json graded =
        space.judge({"grade", "p", "class", "--out", "out", "--json", "--no-shrink"}).json().at("results");
    for (const char* key : {"points", "verdict"}) EXPECT_EQ(each_of(graded, key), each_of(whole, key)) << groups;
    for (const Json& result : graded) skipped += result.value("skipped", 0);
  }
  EXPECT_GT(skipped, 20);
}

}  // namespace
}  // namespace judge
