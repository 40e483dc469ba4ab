#include "exchange/validator_source.h"
#include "grammar/generate/plan.h"
#include "grammar/reader.h"
#include "report/markdown.h"
#include "testing/course.h"
#include "testing/grammars.h"
#include "testing/package.h"
#include "testing/workspace.h"

namespace judge {
namespace {

void export_and_unzip(const Workspace& space, const std::string& subject, const std::string& kind,
                      const std::string& folder) {
  ASSERT_TRUE(ends(space.judge({"export", subject, "--to", kind, "--out", "out.zip"}), 0));
  make_folders(space / folder);
  ASSERT_TRUE(ends(space.run({"unzip", "-q", "out.zip", "-d", folder}), 0));
}

TEST_F(Package, ExportsVerifyWithTheirOwnValidatorAndKeepTheirFlags) {
  space.write("p/data/secret/test_group.yaml", "output_validator_args: [case_sensitive]\n");
  space.write("p/data/sample/test_group.yaml", "output_validator_args: [case_sensitive]\n");
  export_and_unzip(space, "p", "domjudge", "d");
  export_and_unzip(space, "p", "kattis", "k");
  EXPECT_TRUE(ends(space.judge({"verify", "--strict", "d", "k/p"}), 0));
  EXPECT_THAT(space.read("d/problem.yaml"), HasSubstr("validator_flags: case_sensitive"));
  EXPECT_EQ(space.read("d/domjudge-problem.ini"), "timelimit = 1\n");
  EXPECT_THAT(space.read("k/p/problem.yaml"), HasSubstr("limits: {time_limit: 1, memory: 32}"));
  EXPECT_THAT(space.read("k/p/statement/problem.en.tex"), HasSubstr("Print \\textbf{twice}"));
  space.write("d/data/sample/1.in", "101\n");
  EXPECT_TRUE(ends(space.judge({"verify", "d"}), 1, "grammar refuses it"));
}

TEST_F(Package, DomjudgeGetsFlatProgramsAndATypeThatItKnowsAndIsToldWhatItIgnores) {
  space.write(
      {{"p/problem.yaml", "problem_format_version: 2025-09\ntype: [interactive, multi-pass]\nlimits: {time_limit: 1}"},
       {"p/output_validator/v.cpp", "#include \"reference/game.h\"\nint main() { return 42; }"},
       {"p/include/c/aid.h", ""},
       {"p/data/sample/1.yaml", "args: [x]"},
       {"p/data/sample/1.files/a.txt", ""}});
  const Ran exported = space.judge({"export", "p", "--to", "domjudge", "--out", "d.zip"});
  EXPECT_THAT(exported.err, AllOf(HasSubstr("include/"), HasSubstr(".files"), HasSubstr("args")));
  ASSERT_TRUE(ends(space.run({"unzip", "-qj", "d.zip", "output_validators/*", "problem.yaml", "-d", "flat"}), 0));
  EXPECT_TRUE(ends(space.run({"g++", "-std=c++20", "-fsyntax-only", "flat/v.cpp"}), 0));
  EXPECT_THAT(space.read("flat/problem.yaml"), HasSubstr("pass-fail interactive multi-pass"));
}

TEST_F(Package, TheGradescopeZipWarnsOfItsDefaultsAndInstallsNoOptionalLanguage) {
  const Strings command{"export", "p", "--to", "gradescope", "--out", "g.zip"};
  space.edit("p/problem.yaml", "time_limit: 1, memory: 32", "time_limit: 200, memory: 1024");
  EXPECT_THAT(space.judge(command).err, AllOf(HasSubstr("768 MB"), HasSubstr("20 minutes")));
  EXPECT_THAT(space.run({"unzip", "-p", "g.zip", "packages.txt"}).out,
              AllOf(HasSubstr("python3"), Not(HasSubstr("ghc"))));
}

TEST_F(Package, AStudentsZipRunsAsItIsAndSaysWhatItDidNotCheck) {
  ASSERT_TRUE(ends(space.judge({"export", "p", "--to", "student", "--out", "p.zip"}), 0));
  space.write({{"a.c", small_only}, {"mine", "99\n"}});
  EXPECT_TRUE(ends(space.judge({"run", "p.zip", "a.c"}), 0, "Only samples were run"));
  EXPECT_THAT(space.judge({"run", "p.zip", "a.c", "--input", "mine"}).out,
              AllOf(HasSubstr("no solution to check"), Not(HasSubstr("AC"))));
}

TEST_F(Package, TheStatementIsRenderedWithLimitsAndSamples) {
  ASSERT_TRUE(ends(space.judge({"export", "p", "--to", "html", "--out", "p.html"}), 0));
  EXPECT_THAT(space.read("p.html"),
              AllOf(HasSubstr("<strong>twice</strong>"), HasSubstr("32 MiB"), HasSubstr("Sample 1")));
}

TEST(Markdown, KeepsItsMathematicsInLatex) {
  EXPECT_EQ(markdown_latex("## Input\n\n$a_i \\le n$ ≤ \\$5 or 5%\n"),
            "\\section*{Input}\n\n$a_i \\le n$ \\ensuremath{\\le} \\$5 or 5\\%\n");
}

TEST(ExportedValidator, AgreesWithTheGrammarOnValidAndEditedInputs) {
  for (const std::string& text : sample_grammars) {
    const Workspace space;
    const Grammar grammar = grammar_of(text);
    space.write(validator_source(grammar));
    ASSERT_TRUE(ends(space.run({"g++", "-std=c++17", "validate.cpp"}), 0));
    Random random(1);
    for (int round = 0; round < 60; ++round) {
      std::string input =
          generate_input(grammar, {.cases = Fill::low, .size_reach = 4, .value_reach = 5}, random.next());
      if (round % 4 != 0) input[random.below(input.size())] = "0123 \n-"[random.below(7)];
      const Fd file = Fd::in_memory(input);
      file.rewind();
      EXPECT_EQ(Child({space / "a.out"}, {file.get(), -1, -1}).wait(), read_input(grammar, input).violation ? 43 : 42)
          << text << "\n"
          << input;
    }
  }
}

TEST_F(Course, TheStudentPackWorksAndHoldsNothingSecretOrPersonal) {
  assign(
      "roster: roster.csv\nlanguages: {c: {flags: [-DTIMES=2]}}\ndue: 2026-03-01\nextensions: {s1001: 2026-03-04}\n");
  space.write({{"roster.csv", "id,name\ns1001,Ann"}, {"twice/submissions/accepted/a.c", right + "// 987654"}});
  export_and_unzip(space, "hw.yaml", "student", "pack");
  EXPECT_TRUE(ends(space.run({"grep", "-rE", "987654|s1001", "pack"}), 1));
  EXPECT_EQ(space.submit("pack/twice", "a.c", replace_all(right, "2 *", "TIMES *")).at("verdict"), "AC");
  EXPECT_EQ(space.submit("pack/twice", "a.py", "print(2)").at("verdict"), "CE");
}

class GradescopePack : public Course {
 protected:
  // Runs it as Gradescope does, after `prefix`.
  [[nodiscard]] Json results_for(const std::string& source, Command prefix = {}) const {
    export_and_unzip(space, "hw.yaml", "gradescope", "source");
    space.write({{"submission/twice.c", source},
                 {"submission_metadata.json", R"({"created_at": "2026-03-02T10:00:00.000000-08:00"})"}});
    prefix.emplace_back("source/run_autograder");
    EXPECT_TRUE(ends(space.run(prefix), 0));
    return Json::parse(space.read("results/results.json"));
  }
};

TEST_F(GradescopePack, GivesTheScoreAtTheAssignmentsFeedbackLevel) {
  assign("timezone: UTC\ndue: 2026-03-01\nlate: {per_day: 10%}\nfeedback: samples\n");
  const Json results = results_for(half);
  EXPECT_EQ(results.at("score"), 18);
  EXPECT_THAT(each_of(results.at("tests"), "max_score"), ElementsAre("40.0", "60.0"));
  EXPECT_THAT(dump(results), AllOf(HasSubstr("secret test 1"), Not(HasSubstr("987654"))));
}

TEST_F(GradescopePack, WithNoIsolationASubmissionReachesNeitherAnswersNorResults) {
  SKIP_UNLESS(is_root() && is_installed("strace"), "it needs root, and strace to play a host without sandboxes");
  fs::permissions(space / ".", static_cast<fs::perms>(0755));
  const std::string tries = fmt::format(
      R"(long n = 0; if (!fopen("{0}/source/problems/twice/data/secret/small.ans", "r") && !fopen("{0}/results/results.json", "w") && fopen("{0}/hw.yaml", "r")))",
      full_path(space / ".").string());
  const Json results =
      results_for(replace_all(right, "long n;", tries), {"env", "ASAN_OPTIONS=detect_leaks=0", "strace", "-fo/dev/null",
                                                         "-einject=pivot_root,landlock_create_ruleset:error=EPERM"});
  EXPECT_EQ(results.at("score"), 40);
}

}  // namespace
}  // namespace judge
