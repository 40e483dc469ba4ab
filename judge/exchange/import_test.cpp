#include "exchange/import.h"
#include "testing/workspace.h"

namespace judge {
namespace {

Imported imported_from(const std::string& text) {
  const Workspace space;
  space.write("page", text);
  return import_problem(space / "page");
}

TEST(Import, ReadsLimitsHoweverTheyAreSpelt) {
  const std::tuple<const char*, Duration, Bytes> rows[] = {
      {"Time2000ms Memory256MB", 2s, mebibytes(256)},
      {"Time Limit: 0.5 second(s)\nMemory Limit: 32 MB", 500ms, mebibytes(32)},
      {"1000MS 32768KB", 1s, mebibytes(32)},
      {"time limit per test2 seconds\nmemory limit per test256 megabytes", 2s, mebibytes(256)},
      {R"({"problem": {"name": "A", "limit": {"time_limit": 2000, "memory_limit": 262144}}, "statements": [{"content": "Add."}]})",
       2s, mebibytes(256)},
      {R"({"name": "A", "timeLimit": 1500, "memoryLimit": 64, "tests": []})", 1500ms, mebibytes(64)}};
  for (const auto& [text, time, memory] : rows) {
    const Imported imported = imported_from(text);
    EXPECT_EQ(imported.time, time) << text;
    EXPECT_EQ(imported.memory, memory) << text;
  }
}

TEST(Import, TakesOnlySamplesThatAreIntact) {
  EXPECT_THAT(imported_from("Sum\nSample Input\n1\n2 3\nSample Output\nCase 1: 5\n").samples,
              ElementsAre(testing::Pair("1\n2 3\n", "Case 1: 5\n")));
  const Imported flattened =
      imported_from("Sum\nTime2000ms\nSample Input\n22 34 5\nSample Output\nCase 1: 5Case 2: 9\n");
  EXPECT_THAT(flattened.samples, IsEmpty());
  EXPECT_THAT(flattened.gaps, Contains(HasSubstr("not intact")));
  EXPECT_THAT(imported_from("Time2000ms\nSample Input\n2\nSample Output\nCase 1:alicecase 2:bob\n").samples, IsEmpty());
}

TEST(Import, KeepsTheStatementAlone) {
  const std::string menu =
      "Home\nProblems\nContests\nLog in\nWe use cookies to improve this site.\nB. Sum of Two\n"
      "Time Limit:\u00a00.5 second(s)\nMemory Limit:\n32 MB\nStatistics\n{\"id\": 7, \"solution\": \"secret\"}\n";
  const std::string body =
      "Add two numbers.\nInput\nThey are a and b.\nOutput\nPrint a + b.\nSample Input\n1 2\nSample Output\n3\n";
  for (const char* tail : {"Editorial\nThe secret is to add.\n", "#include <secret>\nint main() {}\n",
                           "Solution: a secret.\n", "a, secret = map(int, input().split())\n",
                           "\n{\n  \"code\": \"secret\"\n}\n", "Copyright 2026, secret site\n"}) {
    const Imported imported = imported_from(menu + body + tail);
    EXPECT_EQ(imported.statement, "Add two numbers.\n\n## Input\n\nThey are a and b.\n\n## Output\n\nPrint a + b.\n")
        << tail;
    EXPECT_EQ(std::tuple(imported.name, imported.time, imported.memory),
              std::tuple("B. Sum of Two", 500ms, mebibytes(32)));
    EXPECT_THAT(imported.samples, ElementsAre(testing::Pair("1 2\n", "3\n"))) << tail;
  }
}

TEST(Import, RefusesWhatIsNoProblem) {
  for (const char* text :
       {"Shopping\nMilk, 2 litres.\n", "#include <cstdio>\nint main() {}\n",
        R"({"name": "left-pad", "version": "1.0"})", "Notes\nIt took 20 ms, and the file has 3 MB.\n"})
    EXPECT_THAT(refusal_of([&] { imported_from(text); }), HasSubstr("not a problem's page")) << text;
}

TEST(New, MakesAProblemThatVerifiesAtOnceAndOverwritesNone) {
  const Workspace space;
  ASSERT_TRUE(ends(space.judge({"new", "sum"}), 0));
  EXPECT_TRUE(ends(space.judge({"verify", "--strict", "sum"}), 0));
  EXPECT_THAT(space.read("sum/problem.yaml"), testing::ContainsRegex("uuid: \"?[-0-9a-f]{36}\"?\n"));
  EXPECT_TRUE(ends(space.judge({"new", "sum"}), 2, "exists already"));
}

TEST(New, FromARecordGivesAProblemThatJudges) {
  const Workspace space;
  space.write(
      "a.json",
      R"({"name": "A: \"b\"", "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "21\n", "output": "42\n"}]})");
  EXPECT_TRUE(ends(space.judge({"new", "p", "--from", "a.json"}), 0, "Not recovered:\n  the statement"));
  EXPECT_EQ(space.submit("p", "a.c", doubler).at("verdict"), "AC");
}

}  // namespace
}  // namespace judge
