#include "testing/workspace.h"

namespace judge {
namespace {

Json wrong_answer(const std::string& problem, const std::string& file) {
  const fs::path folder = in_source("problems/" + problem);
  return Workspace().judge({"run", "--json", folder, folder / "submissions/wrong_answer" / file}).result();
}

// Puts what `judge infer` finds in the place of the problem's own grammar.
void replace_grammar_by_inferred(const Workspace& space) {
  fs::remove(space / "p/judge.yaml");
  ASSERT_TRUE(ends(space.judge({"infer", "p", "--write"}), 0));
}

std::string smallest_input(const Workspace& space, const std::string& file) {
  const Ran ran = space.judge({"run", "--json", "p", "p/submissions/wrong_answer/" + file});
  return ran.result().at("counterexample").at("input");
}

TEST(Counterexample, AnInferredGrammarShrinksAsWellAsTheWrittenOne) {
  for (const auto& [problem, file] :
       {std::pair("sos", "fourteen.cpp"), std::pair("ladder", "no_fives.cpp"), std::pair("childhood", "billion.cpp")}) {
    const Workspace space;
    space.copy(fs::path("problems") / problem, "p");
    const std::string under_written = smallest_input(space, file);
    replace_grammar_by_inferred(space);
    EXPECT_LE(smallest_input(space, file).size(), under_written.size()) << problem;
  }
}

TEST(Counterexample, SosShrinksToFourteen) {
  const Json found = wrong_answer("sos", "fourteen.cpp").at("counterexample");
  EXPECT_EQ(found.at("input"), "1\n14\n");
  EXPECT_EQ(found.at("expected"), "Case #1: Draw\n");
  EXPECT_EQ(found.at("got"), "Case #1: Sheep\n");
}

TEST(Counterexample, LadderShrinksToOneCard) {
  EXPECT_EQ(wrong_answer("ladder", "no_fives.cpp").at("counterexample").at("input"), "1\n5\n0 0 0 0 1\n");
}

TEST(Counterexample, CarriedStateShrinksToTwoCases) {
  const Json result = wrong_answer("ladder", "never_resets.cpp");
  const std::string input = result.at("counterexample").at("input");
  EXPECT_THAT(input, StartsWith("2\n"));
  EXPECT_LE(words_of(input).size(), 7) << input;
  EXPECT_THAT(dump(result.at("hints")), HasSubstr("state is carried between cases"));
}

TEST(Counterexample, AMissingLineBreakIsNotCalledCarriedState) {
  const fs::path sos = in_source("problems/sos");
  const std::string text = replace_all(read_file(sos / "submissions/accepted/formula.cpp"), R"( << "\n")", "");
  EXPECT_THAT(dump(Workspace().submit(sos, "a.cpp", text).at("hints")), HasSubstr("too few lines"));
}

TEST(Counterexample, AThresholdIsFoundByBisection) {
  const std::string input = wrong_answer("childhood", "billion.cpp").at("counterexample").at("input");
  EXPECT_NEAR(std::stod(words_of(input).at(1)), 1e9, 5);
}

TEST(Counterexample, AStudentSeesNoneThatRanWithSecretsOrIsAnUnshrunkSecretTest) {
  const std::pair<std::vector<NamedFile>, const char*> rows[] = {
      {{{"p/data/secret/1.files/key", "CANARY"}}, "CANARY"},
      {{{"p/data/secret/1.yaml", "args: [CANARY]"}}, "CANARY"},
      {{{"p/data/secret/1.in", "987654 CANARY\n"}}, "987654"}};
  for (const auto& [files, secret] : rows) {
    const Workspace space;
    space.write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}"},
                 {"p/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"},
                 {"p/submissions/accepted/a.c", doubler},
                 {"p/data/secret/1.in", "500\n"},
                 {"p/data/secret/1.ans", "1000\n"},
                 {"class/eve.c", c_main(R"(char s[9] = "none"; FILE* key = fopen("key", "r"); if (key) fgets(s, 9, key);
                                           puts(argc > 1 ? argv[1] : s);)")}});
    space.write(files);
    ASSERT_TRUE(ends(space.judge({"grade", "p", "class", "--out", "out"}), 0));
    EXPECT_THAT(space.read("out/feedback/eve.txt"), AllOf(HasSubstr("WA"), Not(HasSubstr(secret))));
    EXPECT_THAT(space.judge({"run", "--json", "p", "class/eve.c"}).result().at("counterexample").dump(),
                HasSubstr(secret));
  }
}

class Shapes : public testing::TestWithParam<const char*> {};

TEST_P(Shapes, GeneratedDataVerifiesAndAPlantedBugShrinksToAHandfulOfValues) {
  const Workspace space;
  space.copy(fs::path("testdata/shapes") / GetParam(), "p");
  ASSERT_TRUE(ends(space.judge({"generate", "p"}), 0));
  const Ran verified = space.judge({"verify", "p"});
  EXPECT_TRUE(ends(verified, 0));
  EXPECT_THAT(verified.out, Not(HasSubstr("no test reaches")));
  const std::string input = smallest_input(space, "bug.c");

  EXPECT_LE(words_of(input).size(), 12) << input;
  EXPECT_LE(input.size(), 50) << input;
  replace_grammar_by_inferred(space);
  EXPECT_LE(words_of(smallest_input(space, "bug.c")).size(), words_of(input).size());
}

INSTANTIATE_TEST_SUITE_P(Grammars, Shapes,
                         testing::Values("array", "string", "grid", "reals", "tree", "graph", "queries", "sentinel"),
                         [](const auto& shape) { return shape.param; });

TEST(Hints, EachClassicSlipIsNamedOnlyOnEvidence) {
  const std::pair<std::string, const char*> rows[] = {
      {c_main(R"(puts("Case 1: 42");)"), "label is wrong"},
      {c_main(R"(puts("Case #0: 42");)"), "numbered from 1"},
      {c_main(R"(printf("Enter n: "); puts("Case #1: 42");)"), "Enter n:"},
      {c_main(R"(freopen("out.txt", "w", stdout); puts("Case #1: 42");)"), "freopen"},
      {c_main(R"(printf("Case #1: %I64d\n", 1LL << 40);)"), "%lld"},
      {c_main(R"(puts("Case #1: 42\ndebug");)"), "standard error"},
      {c_main("return 1;"), "return 0"},
      {"int a[2];\n" + c_main("volatile int i = 2; a[i] = 1; sleep(4);"), "out of bounds"},
      {c_main("__int64 n;"), "long long"},
      {"#include <conio.h>\n", "only on Windows"},
      {c_main("char s[9]; gets(s);"), "fgets"},
      {c_main(R"(system("pause");)"), "pause"},
      {c_main("int* volatile p = 0;\nreturn *p;"), "a.cpp:7: load of null pointer"},
      {c_main("#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nputs(\"Case #1: 1\"); // "
              "system(\"pause\")"),
       "[]"}};
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write("p/data/secret/1.ans", "Case #1: 42\n");
  for (const auto& [text, hint] : rows)
    EXPECT_THAT(dump(space.submit("p", "a.cpp", text).at("hints")), HasSubstr(hint));
}

TEST(Hints, TheSanitizersSeeOverflowOnTheCounterexample) {
  const Workspace space;
  ASSERT_TRUE(ends(space.judge({"new", "p"}), 0));
  EXPECT_TRUE(ends(space.judge({"run", "p", "p/submissions/wrong_answer/overflow.cpp"}), 1, "signed integer overflow"));
}

}  // namespace
}  // namespace judge
