#include "testing/workspace.h"

namespace judge {
namespace {

// Two groups of two tests. The submission doubles every input but 3.
class ScoredGroups : public testing::Test {
 protected:
  ScoredGroups() {
    for (int n = 1; n <= 4; ++n) {
      const std::string name = fmt::format("p/data/secret/{}/{}", n <= 2 ? "a" : "b", n);
      space.write({{name + ".in", std::to_string(n)}, {name + ".ans", std::to_string(2 * n)}});
    }
  }
  [[nodiscard]] Json result() const {
    return space.submit("p", "a.c", c_main(R"(int n = getchar() - '0'; printf("%d", n == 3 ? 0 : 2 * n);)"));
  }

  Workspace space;
};

TEST_F(ScoredGroups, TheCurrentFormatSharesOutEachGroupsPoints) {
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}"},
               {"p/data/secret/a/test_group.yaml", "max_score: 40"},
               {"p/data/secret/b/test_group.yaml", "max_score: 60"}});
  EXPECT_EQ(result().at("points"), 40);
  EXPECT_EQ(result().at("score"), 0.4);
  space.write("p/data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum");
  EXPECT_THAT(each_of(result().at("groups"), "points"), ElementsAre("40.0", "30.0", "70.0", "70.0"));
  space.write("class/ann.c", space.read("a.c"));
  EXPECT_EQ(space.judge({"grade", "p", "class", "--out", "out", "--json"}).json().at("students").at(0).at("total"), 70);
}

TEST_F(ScoredGroups, AGroupEarnsNothingUnlessThoseThatItRequiresPass) {
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}"},
               {"p/data/secret/a/test_group.yaml", "max_score: 40"},
               {"p/data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a"}});
  EXPECT_EQ(result().at("points"), 70);
  space.write("p/data/secret/a/1.ans", "5");
  EXPECT_EQ(result().at("points"), 0);
  EXPECT_EQ(result().at("tests").size(), 2);
}

TEST_F(ScoredGroups, AValidatorGivesAScoreOrAMultiplier) {
  space.write(
      {{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}"},
       {"p/data/secret/a/test_group.yaml", "max_score: 40\nscore_aggregation: sum"},
       {"p/data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum"},
       {"p/output_validator/v.c", c_main(R"(chdir(argv[3]); fputs("0.5", fopen("score.txt", "w")); return 42;)")}});
  EXPECT_EQ(result().at("points"), 2);
  space.edit("p/output_validator/v.c", "score.txt", "score_multiplier.txt");
  EXPECT_EQ(result().at("points"), 50);
}

TEST_F(ScoredGroups, WithTheObjectiveMinALowerScoreIsBetter) {
  space.write(
      {{"p/problem.yaml",
        "type: scoring\nvalidation: custom score\ngrading: {objective: max}\nlimits: {time_limit: 1}"},
       {"p/data/testdata.yaml", "range: 0 40"},
       {"p/output_validators/v.c", c_main(R"(chdir(argv[3]); fputs("2", fopen("score.txt", "w")); return 42;)")}});
  EXPECT_EQ(result().at("score"), 0.2);
  space.edit("p/problem.yaml", "max", "min");
  EXPECT_EQ(result().at("score"), 0.8);
}

TEST_F(ScoredGroups, TheLegacyFormatStopsAGroupAtItsFirstRejection) {
  space.write({{"p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}"},
               {"p/data/testdata.yaml", "range: 0 100"},
               {"p/data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept"},
               {"p/data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 25\ngrader_flags: min"},
               {"p/data/secret/b/testdata.yaml", "on_reject: break\naccept_score: 75\ngrader_flags: min"}});
  EXPECT_EQ(result().at("score"), 0.25);
  EXPECT_EQ(result().at("tests").size(), 3);
  space.edit("p/problem.yaml", "type:", "problem_format_version: 2023-07-draft\ntype:");
  EXPECT_EQ(result().at("score"), 0.25);
}

TEST_F(ScoredGroups, ACustomGraderDecidesAndABrokenOneIsJe) {
  space.write({{"p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}"},
               {"p/data/testdata.yaml", "range: 0 10\ngrading: custom"},
               {"p/graders/g.c", c_main(R"(puts("AC 7");)")}});
  EXPECT_EQ(result().at("score"), 0.7);
  space.edit("p/graders/g.c", "AC 7", "AC 11");
  EXPECT_EQ(result().at("verdict"), "JE");
}

TEST_F(ScoredGroups, ATestOutsideEveryGroupAddsNothingAndIsNamed) {
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}"},
               {"p/data/secret/a/test_group.yaml", "max_score: 40"},
               {"p/data/secret/b/test_group.yaml", "max_score: 60"},
               {"p/data/secret/stray.in", "1"},
               {"p/data/secret/stray.ans", "2"}});
  EXPECT_EQ(result().at("points"), 40);
  EXPECT_THAT(space.judge({"verify", "p"}).said(), AllOf(HasSubstr("stray.in"), HasSubstr("adds no points")));
}

TEST_F(ScoredGroups, AScoreOutsideItsRangeIsJeInARejectedGroupToo) {
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}"},
               {"p/data/secret/a/test_group.yaml", "max_score: 140"},
               {"p/data/secret/b/test_group.yaml", "max_score: 60"}});
  EXPECT_THAT(result().at("message").get<std::string>(), HasSubstr("data/secret scored 140, outside its range"));
}

TEST_F(ScoredGroups, ARejectedLegacyGroupHandsItsScoreUp) {
  space.write({{"p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}"},
               {"p/data/testdata.yaml", "range: 0 100\ngrader_flags: always_accept"},
               {"p/data/secret/testdata.yaml", "accept_score: 25\ngrader_flags: sum"}});
  EXPECT_EQ(result().at("points"), 50);
  space.edit("p/problem.yaml", "type:", "grading: {on_reject: grade, accept_score: 20}\ntype:");
  EXPECT_EQ(result().at("points"), 60);
}

TEST(TimeLimit, IsInferredFromTheAcceptedSolutions) {
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 7}"},
               {"p/submissions/accepted/a.c", doubler}});
  EXPECT_EQ(space.submit("p", "a.c", doubler).at("limits").at("time_ms"), 7000);
}

// The solution spins until its own CPU clock shows 0.1 s, so the machine's speed does not matter.
TEST(TimeLimit, LeavesTheStatedMarginAboveTheSlowestSolution) {
  const Workspace space;
  space.write({{"p/data/secret/1.in", "1"},
               {"p/data/secret/1.ans", "2"},
               {"p/submissions/accepted/a.c",
                "#include <time.h>\n" + c_main(R"(while (clock() < CLOCKS_PER_SEC / 10) {} puts("2");)")}});
  for (const int margin : {2, 9}) {
    space.write("p/problem.yaml", fmt::format("problem_format_version: 2025-09\nlimits: {{time_resolution: 0.01, "
                                              "time_multipliers: {{ac_to_time_limit: {}}}}}",
                                              margin));
    EXPECT_THAT(space.submit("p", "a.c", doubler).at("limits").at("time_ms").get<double>(),
                AllOf(testing::Ge(100 * margin), testing::Lt(200 * margin)));
  }
}

}  // namespace
}  // namespace judge
