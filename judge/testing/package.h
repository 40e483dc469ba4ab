#pragma once

#include "testing/workspace.h"

namespace judge {

// A small problem in p/ that verifies: double a number from 1 to 100.
class Package : public testing::Test {
 protected:
  Package() {
    space.write(
        {{"p/problem.yaml", "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 1, memory: 32}\n"},
         {"p/judge.yaml",
          "input: {lines: [n], where: {n: 1..100}}\ntests:\n  - {name: ends, enumerate: {n: 99..100}}\n  - {name: "
          "any}\n"},
         {"p/statement/problem.en.md", "Print **twice** the number.\n"},
         {"p/data/sample/1.in", "1\n"},
         {"p/data/sample/1.ans", "2\n"},
         {"p/submissions/accepted/a.c", doubler},
         {"p/submissions/wrong_answer/two.c", c_main("puts(\"2\");")}});
    EXPECT_TRUE(ends(generate(), 0));
  }

  [[nodiscard]] Ran generate() const { return space.judge({"generate", "p"}); }
  [[nodiscard]] Ran verify() const { return space.judge({"verify", "p"}); }

  // Right up to 49.
  const std::string small_only = c_main(R"(int n; scanf("%d", &n); printf("%d\n", n < 50 ? 2 * n : 0);)");
  Workspace space;
};

}  // namespace judge
