#include "testing/package.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST_F(Package, AddingATestChangesNoOtherAndRemovingOneTouchesOnlyItsFiles) {
  const std::string before = space.read("p/data/secret/any.in");
  space.write({{"p/data/secret/mine.in", "7\n"}, {"p/data/secret/notes.txt", "keep"}});
  space.edit("p/judge.yaml", "{name: ends, enumerate: {n: 99..100}}", "{name: added, count: 2}");
  ASSERT_TRUE(ends(generate(), 0));
  EXPECT_EQ(space.read("p/data/secret/any.in"), before);
  EXPECT_EQ(space.read("p/data/secret/mine.ans"), "14\n");
  EXPECT_TRUE(space.has("p/data/secret/notes.txt") && space.has("p/data/secret/added-02.ans"));
  EXPECT_FALSE(space.has("p/data/secret/ends-01.in"));
}

TEST_F(Package, GenerateOverwritesNothingThatItDidNotWrite) {
  space.write("p/data/secret/mine.in", "7\n");
  space.edit("p/judge.yaml", "{name: any}", "{name: mine, where: {n: 8}}");
  EXPECT_TRUE(ends(generate(), 2, "did not write this file"));
  EXPECT_EQ(space.read("p/data/secret/mine.in"), "7\n");
}

TEST_F(Package, AnAnswerThatWasCorrectedByHandIsKept) {
  space.write("p/data/secret/mine.in", "7\n");
  ASSERT_TRUE(ends(generate(), 0));
  space.write("p/data/secret/mine.ans", "15\n");
  EXPECT_TRUE(ends(generate(), 2, "mine.ans: it has been edited"));
  EXPECT_EQ(space.read("p/data/secret/mine.ans"), "15\n");
}

TEST_F(Package, CheckFindsDriftAndWritesNothing) {
  EXPECT_TRUE(ends(space.judge({"generate", "--check", "p"}), 0));
  space.write("p/data/secret/ends-01.in", "5\n");
  EXPECT_TRUE(ends(space.judge({"generate", "--check", "p"}), 1, "ends-01.in: it has drifted"));
  EXPECT_TRUE(ends(verify(), 1, "ends-01.in: it has drifted"));
  EXPECT_EQ(space.read("p/data/secret/ends-01.in"), "5\n");
}

TEST_F(Package, SolutionsThatDisagreeWriteNothingAndShowTheSmallestInput) {
  space.write("p/submissions/accepted/b.c", small_only);
  space.edit("p/judge.yaml", "name: any", "name: other");
  EXPECT_TRUE(ends(generate(), 1, "50     |  100       |  0"));
  EXPECT_FALSE(space.has("p/data/secret/other.in"));
}

TEST_F(Package, TheOracleIsHeardWithinItsBounds) {
  space.write("p/oracle.c", small_only);
  space.edit("p/judge.yaml", "tests:", "oracle: {source: oracle.c, where: {n: 1..49}}\ntests:");
  EXPECT_TRUE(ends(verify(), 0));
  space.edit("p/judge.yaml", "1..49", "1..99");
  EXPECT_TRUE(ends(verify(), 1, "disagrees with the oracle"));
  EXPECT_TRUE(ends(generate(), 1, "disagrees with the oracle"));
}

TEST_F(Package, AGeneratorProgramGetsItsArgumentsAndMustBeValid) {
  space.write("p/make.c", c_main("puts(argv[1]);"));
  space.edit("p/judge.yaml", "{name: any}", "{name: made, count: 2, run: 'make.c {i}0'}");
  ASSERT_TRUE(ends(generate(), 0));
  EXPECT_EQ(space.read("p/data/secret/made-02.ans"), "40\n");
  space.edit("p/judge.yaml", "{i}0", "{i}000");
  EXPECT_TRUE(ends(generate(), 2, "outside 1..100"));
}

TEST_F(Package, ValidateIsStrictButOnlyWarnsOfLineEnds) {
  space.write({{"windows.in", "5\r\n"}, {"large.in", "101\n"}});
  EXPECT_TRUE(ends(space.judge({"validate", "p", "windows.in"}), 0, "warning: windows.in: it has CRLF"));
  EXPECT_TRUE(ends(space.judge({"validate", "p", "large.in"}), 1, R"(large.in:1:1: "n" is 101, outside 1..100)"));
}

TEST_F(Package, StressFindsShrinksAndSaves) {
  space.write("bug.c", small_only);
  const Ran found =
      space.judge({"stress", "p", "bug.c", "--json", "--seconds", "600", "--seed", "3", "--save", "found"});
  EXPECT_EQ(found.exit_code, 1);
  EXPECT_EQ(found.result().at("counterexample").at("input"), "50\n");
  EXPECT_EQ(space.read("p/data/secret/found.ans"), "100\n");
  EXPECT_TRUE(
      ends(space.judge({"stress", "p", "p/submissions/accepted/a.c", "--seconds", "0.2"}), 0, "No difference found"));
}

// The oracles play each game out from its rules. Here they are held against every accepted solution on far more
// positions than the problems' own data holds.
void expect_oracle_agrees(const std::string& problem, const std::string& enumerated, const char* cases) {
  const Workspace space;
  space.copy("problems/" + problem, "p");
  fs::remove_all(space / "p/data");
  const Yaml file = Yaml::load(space / "p/judge.yaml");
  space.write("p/judge.yaml", fmt::format("input: {}\noracle: {}\ntests: [{{name: all, enumerate: {}}}]\n",
                                          file["input"].canonical(), file["oracle"].canonical(), enumerated));
  EXPECT_TRUE(ends(space.judge({"generate", "p"}), 0, fmt::format("the oracle agrees on {} cases", cases)));
}

TEST(Oracles, SosThroughSixteenCells) { expect_oracle_agrees("sos", "{N: 1..16}", "16"); }
TEST(Oracles, ChildhoodThroughAHundredThousandMarbles) { expect_oracle_agrees("childhood", "{n: 1..10^5}", "200000"); }
TEST(Oracles, LadderOnThousandsOfPositions) { expect_oracle_agrees("ladder", "{n: 1..7, cards: 0..2}", "3279"); }

}  // namespace
}  // namespace judge
