#include <pugixml.hpp>

#include "testing/package.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST_F(Package, VerifyPassesEvenStrictly) {
  EXPECT_TRUE(ends(space.judge({"verify", "--strict", "p"}), 0, "1 of 1 problem passed"));
}

TEST_F(Package, VerifyNamesACorruptedAnswer) {
  space.write("p/data/sample/1.ans", "3\n");
  EXPECT_TRUE(ends(verify(), 1, "data/sample/1.in against 1.ans"));
}

TEST_F(Package, VerifyNamesASolutionInTheWrongFolder) {
  fs::rename(space / "p/submissions/wrong_answer/two.c", space / "p/submissions/accepted/two.c");
  EXPECT_TRUE(ends(verify(), 1, "accepted/two.c: it gets WA"));
}

TEST_F(Package, SubmissionsYamlAddsRules) {
  space.write("p/submissions/submissions.yaml", "wrong_answer/*:\n  sample: {permitted: [AC]}\n");
  EXPECT_TRUE(ends(verify(), 0));
  space.edit("p/submissions/submissions.yaml", "sample", "secret");
  EXPECT_TRUE(ends(verify(), 1, "allows only AC"));
}

TEST_F(Package, VerifyRunsTheInputValidators) {
  space.write("p/input_validators/odd.c", c_main("return getchar() == '1' ? 42 : 43;"));
  EXPECT_TRUE(ends(verify(), 1, "ends-01.in: odd.c refuses it"));
}

TEST_F(Package, AValidatorScriptRunsThroughItsInterpreterOrGetsAWarning) {
  space.write({{"p/input_validators/small.ctd", "^.$\n"},
               {"tools/bin/checktestdata", "#!/bin/sh\nexec grep -qf \"$1\" \"$2\"\n"}});
  space.set("PATH", "/usr/bin:/bin");
  EXPECT_TRUE(is_installed("checktestdata") || ends(verify(), 0, "not run, as checktestdata is not installed"));
  ASSERT_TRUE(ends(space.run({"chmod", "-R", "a+rx", "."}), 0));
  space.set("PATH", (space / "tools/bin").string() + ":/usr/bin:/bin");
  EXPECT_THAT(verify().out, AllOf(HasSubstr("ends-01.in: small.ctd refuses it"), Not(HasSubstr("sample/1.in"))));
}

TEST_F(Package, VerifyDistrustsTheOutputValidator) {
  space.write("p/output_validator/a.c", c_main("return 42;"));
  EXPECT_TRUE(ends(verify(), 1, "empty output is accepted on every test"));
  space.write("p/output_validator/a.c", c_main("return 43;"));
  EXPECT_TRUE(ends(verify(), 1, "does not accept this answer"));
}

TEST_F(Package, WarningsFailOnlyUnderStrict) {
  space.write({{"p/data/secret/twin.in", "100\n"},
               {"p/data/secret/twin.ans", "200\n"},
               {"p/data/sample/1.in", "2\n"},
               {"p/data/sample/1.ans", "4\n"},
               {"p/submissions/accepted/b.scala", ""}});
  const Ran ran = verify();
  EXPECT_TRUE(ends(ran, 0, "it is the same as secret/ends-02"));
  EXPECT_THAT(ran.out, AllOf(HasSubstr("no test reaches the lower bound of \"n\""), HasSubstr("b.scala: not run")));
  EXPECT_TRUE(ends(space.judge({"verify", "--strict", "p"}), 1));
}

TEST_F(Package, AThinMarginGetsASuggestion) {
  space.edit("p/problem.yaml", "memory: 32", "memory: 32, time_multipliers: {ac_to_time_limit: 1000}");
  space.write("p/submissions/accepted/b.c",
              replace_all(doubler, "long n;", "long n; for (volatile int i = 0; i < 2e7; ++i) {}"));
  EXPECT_TRUE(ends(verify(), 0, "a thin margin; a limit of"));
}

TEST_F(Package, APythonSolutionThatNeedsPypyPassesWithAWarning) {
  SKIP_UNLESS(is_installed("pypy3"), "pypy3 is not installed");
  space.write("p/submissions/accepted/b.py",
              "import sys, time\nif sys.implementation.name != 'pypy': time.sleep(9)\nprint(2 * int(input()))\n");
  EXPECT_TRUE(ends(space.judge({"verify", "p", "-j4"}), 0, "b.py: it is quick enough only under Python 3 (PyPy)"));
}

TEST_F(Package, VerifyGoesOnPastABrokenProblemAndWritesJunit) {
  space.write("broken<&/problem.yaml", "limts: 1");
  EXPECT_TRUE(ends(space.judge({"verify", "--junit", "out.xml"}), 2, "1 of 2 problems passed"));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_file((space / "out.xml").c_str()));
  EXPECT_STREQ(document.select_node("//testcase[error]/@classname").attribute().value(), "broken<&");
  EXPECT_TRUE(document.select_node("//testcase[@name='wrong_answer/two.c' and not(*)]"));
}

TEST_F(Package, UnderGithubActionsOnlyTheJudgeGivesCommands) {
  space.set("GITHUB_ACTIONS", "true");
  space.set("GITHUB_STEP_SUMMARY", space / "summary.md");
  space.write("p/submissions/accepted/b.c", "#error\n#error ##[warning]planted\n::warning::planted\n");
  space.write("p/input_validators/a.c", c_main(R"(puts("x\n  ::warning::planted"); return 43;)"));
  const Ran ran = verify();
  EXPECT_TRUE(ends(ran, 1, "\n::error title=p%2C accepted/b.c,file=p/submissions/accepted/b.c::"));
  for (const std::string_view line : lines_of(ran.out))
    EXPECT_FALSE(trim(line).starts_with("::warning::") || contains(line, "##[")) << line;
  EXPECT_THAT(space.read("summary.md"), HasSubstr("| p | **failed** |"));
}

TEST(Verify, WarnsOfAScoreBeyondTheBestWhichForAStudentIsJe) {
  const Workspace space;
  space.write({{"p/problem.yaml", "type: scoring\nvalidation: custom\n"},
               {"p/data/secret/1.in", "21\n"},
               {"p/data/secret/1.ans", "42\n"},
               {"p/output_validators/v.c", c_main(R"(int n = 0; if (scanf("%d", &n) != 1 || n != 42) return 43;
                   chdir(argv[3]); fputs("80", fopen("score.txt", "w")); return 42;)")},
               {"p/submissions/accepted/a.c", doubler}});
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 0, "it scores 80, but the best score is 1"));
  EXPECT_EQ(space.submit("p", "mine.c", doubler).at("verdict"), "JE");
}

}  // namespace
}  // namespace judge
