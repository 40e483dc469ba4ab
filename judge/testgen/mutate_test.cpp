#include "source/mutants.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Mutants, CoverEachKindOfSlipAndLeaveCommentsAndTextAlone) {
  Strings changes;
  for (const Mutant& mutant :
       mutants_of("long long a[100]; // 7 < 8\nvoid f() {\n  sum = 0;\n  if (x < y) puts(\"9 + 9\");\n}\n"))
    changes.push_back(mutant.change);
  EXPECT_THAT(changes,
              testing::UnorderedElementsAre("`100` to `101`", "`100` to `99`", "`100` to `10`", "`long long` to `int`",
                                            "`0` to `1`", "`sum = 0;` removed", "`<` to `<=`"));
}

TEST(Mutate, ReportsAGapInTheDataAndCanFillIt) {
  const Workspace space;
  space.copy("problems/sos", "p");
  fs::remove(space / "p/submissions/accepted/table.cpp");
  fs::remove_all(space / "p/data");
  std::string all_but_two = "28\n";
  for (int n = 1; n <= 30; ++n) all_but_two += n == 14 || n == 16 ? "" : std::to_string(n) + "\n";
  space.write({{"p/data/secret/1.in", all_but_two},
               {"p/judge.yaml", "input: {cases: T, lines: [N], where: {T: 1..1000, N: 1..1000}}\ntests: []\n"}});
  ASSERT_TRUE(ends(space.judge({"generate", "p"}), 0));
  const Ran ran = space.judge({"mutate", "p", "--json", "--save"});
  EXPECT_EQ(ran.exit_code, 1);
  const Json missed = ran.json().at("mutants").at("missed");
  EXPECT_THAT(each_of(missed, "change"), Contains("`16` to `17`"));
  EXPECT_THAT(each_of(missed, "counterexample"), Each(HasSubstr(R"("input":"1\n16\n")")));
  EXPECT_TRUE(ends(space.judge({"mutate", "p"}), 0, " 0 missed"));
}

}  // namespace
}  // namespace judge
