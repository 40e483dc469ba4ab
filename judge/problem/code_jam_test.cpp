#include "problem/problem.h"
#include "testing/workspace.h"

namespace judge {
namespace {

class CodeJam : public testing::Test {
 protected:
  CodeJam() {
    space.write({{"p/problem.yaml", "author: Google\ntype: scoring\noutput_validator_flags: float_tolerance 1e-2\n"},
                 {"p/problem_statement/problem.html", "<p>Time limit: 3 seconds per test set.<br/>Memory limit: 1GB."},
                 {"p/data/testdata.yaml", "on_reject: continue\nrange: 0 12\ngrader_flags: ignore_sample"},
                 {"p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted"},
                 {"p/data/secret/subtask1/testdata.yaml", "accept_score: 5\nrange: 0 5"},
                 {"p/data/secret/subtask1/1.in", "1\n"},
                 {"p/data/secret/subtask1/1.ans", "Case #1: 0.333\n"},
                 {"p/data/secret/subtask2/testdata.yaml", "accept_score: 7\nrange: 0 7"},
                 {"p/data/secret/subtask2/1.in", "2\n"},
                 {"p/data/secret/subtask2/1.ans", "Case #1: 0.667\n"}});
  }

  const Workspace space;
};

TEST_F(CodeJam, TakesItsLimitsFromTheStatementAndItsFlagsFromProblemYaml) {
  const Json result = space.submit("p", "a.c", c_main(R"(puts("Case #1: 0.33");)"));
  EXPECT_EQ(result.at("points"), 5);
  EXPECT_EQ(result.at("limits").at("time_ms"), 3000);
  EXPECT_EQ(result.at("limits").at("memory_kib"), 1024 * 1024);
}

TEST_F(CodeJam, EachTestSetHasItsOwnTimeLimit) {
  space.write("p/problem_statement/problem.html", "Time limit (for this set): 0.1 seconds. Time Limit: 2 minutes.");
  const Json result = space.submit("p", "a.c", "#include <time.h>\n" + c_main(R"(int n; scanf("%d", &n);
      while (clock() < CLOCKS_PER_SEC / 5) {} printf("Case #1: %f\n", n / 3.0);)"));
  EXPECT_THAT(each_of(result.at("tests"), "verdict"), ElementsAre("TLE", "AC"));
  EXPECT_EQ(result.at("tests").at(0).at("time_limit_ms"), 100);
  EXPECT_EQ(result.at("points"), 7);
}

TEST_F(CodeJam, SaysThatItTakesTheLongestOfLimitsThatItCannotPlace) {
  space.write("p/problem_statement/problem.html",
              "Time limit: 20 seconds. Time Limit: 2 minutes. Time limit: 1 second.");
  const Problem problem = load_problem(space / "p");
  EXPECT_EQ(problem.limits.time, 120s);
  EXPECT_EQ(problem.remarks.unsupported.size(), 1U);
  space.edit("p/problem.yaml", "type:", "limits: {time_limit: 7}\ntype:");
  EXPECT_EQ(load_problem(space / "p").limits.time, 7s);
}

TEST_F(CodeJam, ItsExportsKeepItsLimitsAndFlags) {
  space.write({{"p/data/sample/1.in", "1\n"}, {"p/data/sample/1.ans", "Case #1: 0.333\n"}});
  for (const std::string kind : {"student", "domjudge"}) {
    ASSERT_TRUE(ends(space.judge({"export", "p", "--to", kind, "--out", kind + ".zip"}), 0));
    const Json result = space.submit(kind + ".zip", "a.c", c_main(R"(puts("Case #1: 0.33");)"));
    EXPECT_EQ(result.at("tests").at(0).at("verdict"), "AC") << kind;
    EXPECT_EQ(result.at("limits"), (Json{{"time_ms", 3000}, {"memory_kib", 1024 * 1024}})) << kind;
  }
}

TEST_F(CodeJam, ANameMayHoldAColon) {
  space.write("p/problem.yaml",
              "# This is a best-effort conversion to problemtools format.\nname: Sums: Part 2\nauthor: Google\n");
  EXPECT_EQ(load_problem(space / "p").name, "Sums: Part 2");
}

TEST_F(CodeJam, RefusesTheArchivesJudgeUntilAValidatorTakesItsPlace) {
  space.write({{"p/problem.yaml", "author: Google\nvalidation: custom # does not follow problemtools specifications"},
               {"p/output_validators/validator/custom_judge.py", "pass"}});
  EXPECT_THAT(refusal_of([&] { load_problem(space / "p"); }),
              AllOf(HasSubstr("custom_judge.py"), HasSubstr("output_validator/")));
  space.write("p/output_validator/v.c", c_main("return 42;"));
  EXPECT_EQ(space.submit("p", "a.c", c_main("")).at("verdict"), "AC");
}

TEST(PackageForms, FlagsMayBeAMapAndTheVersionADraft) {
  const Workspace space;
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09-draft\nlimits: {time_limit: 1}"},
               {"p/data/secret/1.in", "1\n"},
               {"p/data/secret/1.ans", "YES\n"}});
  for (const char* flags : {"{name: default, flags: case_sensitive}", "{default: [case_sensitive]}"}) {
    space.write("p/data/secret/test_group.yaml", fmt::format("output_validator_flags: {}", flags));
    EXPECT_EQ(space.submit("p", "a.c", c_main(R"(puts("yes");)")).at("verdict"), "WA") << flags;
  }
  space.write("p/data/secret/test_group.yaml", "output_validator_flags: {one: a, other: b}");
  EXPECT_THAT(refusal_of([&] { load_problem(space / "p"); }), HasSubstr("one list"));
}

}  // namespace
}  // namespace judge
