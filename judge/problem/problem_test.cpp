#include "problem/problem.h"
#include "testing/archives.h"
#include "testing/workspace.h"

namespace judge {
namespace {

const std::vector<NamedFile> least_problem{{"p/problem.yaml", "name: Sum\nlimits: {time_limit: 0.5, memory: 32}\n"},
                                           {"p/data/1.in", "21\n"},
                                           {"p/data/1.out", "42\n"}};

TEST(Problem, WhatCouldChangeAVerdictIsAnErrorWithItsPlace) {
  const std::pair<const char*, const char*> rows[] = {
      {"name: a\nlimits:\n  time_limt: 1\n", R"(problem.yaml:3: unknown key "time_limt"; did you mean "time_limit"?)"},
      {"limts: {}\n", R"(problem.yaml:1: unknown key "limts")"},
      {"limits: {time_limit: 2s}\n", "with no unit"},
      {"limits: {memory: -1}\n", "must be a number from"},
      {"time_limit: 2\n", R"(belongs under "limits")"},
      {"validation: custom\n", "this needs a custom validator"},
      {"limits: {time_limit: 1}\nvalidator_flags: case_sensitve\n", "problem.yaml:2: unknown validator flag"},
      {"type: submit-answer\n", "not supported"},
      {"name: a\n", "no time limit"}};
  const Workspace space;
  space.write(least_problem);
  space.write("a.c", doubler);
  for (const auto& [spec, message] : rows) {
    space.write("p/problem.yaml", spec);
    EXPECT_TRUE(ends(space.judge({"run", "p", "a.c"}), 2, message)) << spec;
  }
}

TEST(Problem, AMissingAnswerIsNamed) {
  const Workspace space;
  space.write(least_problem);
  space.write({{"a.c", doubler}, {"p/data/2.in", ""}});
  EXPECT_TRUE(ends(space.judge({"run", "p", "a.c"}), 2, "2.in: its answer is missing; add 2.ans"));
}

TEST(Problem, HarmlessDeparturesAreNotedAndUnsupportedPartsNamed) {
  const Workspace space;
  space.write(least_problem);
  space.write("p/static_validator/a.c", "");
  const Problem problem = load_problem(space / "p");
  const auto says = [](const char* part) { return testing::Property(&Diagnostic::text, HasSubstr(part)); };
  EXPECT_THAT(problem.remarks.departures, ElementsAre(says("no \"time_limit\""), says("1.out")));
  EXPECT_THAT(problem.remarks.unsupported, ElementsAre(says("static validation")));
  EXPECT_EQ(problem.limits.time, 500ms);
}

TEST(Problem, EverySavedFormOfTheSpecTheDataAndTheSourceGivesTheSameResult) {
  const Workspace space;
  const std::vector<NamedFile> clean{
      {"p/problem.yaml", "# Zoë\nlimits: {time_limit: 0.5, memory: 32}\nvalidator_flags: space_change_sensitive\n"},
      {"p/data/1.in", "ab\ncd\n"},
      {"p/data/1.ans", "6 bytes\n"},
      {"a.CPP", c_main("// Zoë\nint n = 0; while (getchar() != EOF) ++n;\nprintf(\"%d bytes\\n\", n);")}};
  for (const NamedFile& file : clean) {
    std::vector<NamedFile> forms = saved_forms(file.content);
    for (const char* comment : {"Zo\xeb", "\xd6\xd0\xce\xc4\xd5\x5c"})
      forms.push_back({"a code page", replace_all(file.content, "Zoë", comment)});
    for (const auto& [how, saved] : forms) {
      space.write(clean);
      space.write(file.name, saved);
      EXPECT_TRUE(ends(space.judge({"run", "p", "a.CPP"}), 0, "/ 500 ms")) << file.name << ", " << how;
    }
  }
}

TEST(Problem, ComesAsAZipWithDomjudgesFiles) {
  const Workspace space;
  space.write("p.zip", zip_of({{"domjudge-problem.ini", "timelimit = '1.5'\n"},
                               {"data/secret/1.in", "21\n"},
                               {"data/secret/1.ans", "42\n"}}));
  const Json result = space.submit("p.zip", "a.c", doubler);
  EXPECT_EQ(result.at("verdict"), "AC");
  EXPECT_EQ(result.at("limits").at("time_ms"), 1500);
}

TEST(Problem, IncludedFilesJoinTheSubmission) {
  const Workspace space;
  space.write(least_problem);
  space.write("p/include/c/driver.c", "int twice(int);\n" + c_main(R"(printf("%d", twice(21));)"));
  EXPECT_EQ(space.submit("p", "a.c", "int twice(int n) { return 2 * n; }").at("verdict"), "AC");
  space.write("p/include/python3/unused.py", "");
  EXPECT_EQ(space.submit("p", "a.py", "print(42)").at("verdict"), "AC");
}

TEST(Glob, HasChoicesAndMatchesAFolderAbove) {
  EXPECT_TRUE(glob_matches("secret/*{1, 2}", "secret/a2/test"));
  EXPECT_FALSE(glob_matches("*2", "secret/a2"));
}

TEST(Problem, SamplesComeFirstAndThenNameOrder) {
  const Workspace space;
  space.write(
      {{"p/problem.yaml", ""}, {"p/data/secret/b.in", ""}, {"p/data/secret/a/z.in", ""}, {"p/data/sample/c.in", ""}});
  Strings names;
  for (const judge::Test& test : load_problem(space / "p").tests) names.push_back(test.name);
  EXPECT_THAT(names, ElementsAre("sample/c", "secret/a/z", "secret/b"));
}

}  // namespace
}  // namespace judge
