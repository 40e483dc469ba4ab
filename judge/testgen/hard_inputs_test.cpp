#include "testing/package.h"

namespace judge {
namespace {

TEST(HardInputs, TheDefaultPlanCatchesClassicWrongAnswers) {
  const Workspace space;
  space.copy("testdata/classics/maze", "p");
  ASSERT_TRUE(ends(space.judge({"generate", "p"}), 0));
  for (const fs::path& wrong : visible_entries(space / "p/submissions/wrong_answer"))
    EXPECT_TRUE(ends(space.judge({"run", "p", wrong, "--fail-fast", "--no-shrink"}), 1)) << wrong;
}

class Planned : public Package {
 protected:
  void plan(const std::string& settings) const { space.write("p/judge.yaml", settings); }
  [[nodiscard]] Strings names() const {
    return each_of(space.judge({"generate", "p", "--plan", "--json"}).json().at("problems").at(0).at("plan"), "name");
  }
  [[nodiscard]] bool is_valid(const std::string& input) const {
    space.write("tried.in", input);
    return static_cast<bool>(ends(space.judge({"validate", "p", "tried.in"}), 0));
  }
};

TEST_F(Planned, DefaultKeepsTheJudgesPlanBesideTheSetters) {
  const std::string tree =
      R"y(input: {lines: [n, "w[n]", {repeat: n-1, line: u v}], where: {n: 1..500, w: 1..10^9, u: 1..n, v: 1..n}, also: ["tree(n, u, v)"]})y";
  plan(tree + "\ntests: [{name: mine}]\n");
  EXPECT_THAT(names(), ElementsAre("mine"));
  plan(tree + "\ntests: [default, {name: mine}]\n");
  EXPECT_THAT(names(), AllOf(Contains("mine"), Contains("hard-star-high"), Contains("hard-caterpillar")));
}

TEST_F(Planned, RulesOnPointsAreCheckedAndMet) {
  fs::remove_all(space / "p/data");
  const std::string square = "4\n0 0\n9 0\n9 9\n0 9\n";
  for (const auto& [rule, refused] : {std::pair("general_position", "4\n0 0\n9 0\n4 0\n0 9\n"),
                                      {"convex", "4\n0 0\n9 0\n2 2\n0 9\n"},
                                      {"polygon", "4\n0 0\n9 9\n9 0\n0 7\n"}}) {
    plan(
        fmt::format("input: {{lines: [n, {{repeat: n, line: x y}}], where: {{n: 3..40, x: 0..1000, y: 0..1000}}, also: "
                    "['{}(x, y)']}}\ntests: [{{name: large, sizes: high}}]\n",
                    rule));
    EXPECT_TRUE(is_valid(square)) << rule;
    EXPECT_FALSE(is_valid(refused)) << rule;
    ASSERT_TRUE(ends(generate(), 0)) << rule;
    EXPECT_THAT(space.read("p/data/secret/large.in"), StartsWith("40\n")) << rule;
    EXPECT_TRUE(is_valid(space.read("p/data/secret/large.in"))) << rule;
  }
}

TEST_F(Planned, APathHasNoFork) {
  plan("input: {lines: [n, {repeat: n-1, line: u v}], where: {n: 1..9, u: 1..n, v: 1..n}, also: ['path(n, u, v)']}\n");
  EXPECT_TRUE(is_valid("4\n3 1\n1 2\n4 2\n"));
  EXPECT_FALSE(is_valid("4\n3 1\n1 2\n4 1\n"));
}

TEST_F(Planned, StressDrawsFromTheSettersGenerators) {
  space.write("p/generators/rare.c", c_main(R"(puts("123456789");)"));
  plan("input: {lines: [n], where: {n: 1..10^9}}\ntests: [{name: rare, run: generators/rare.c}]\n");
  space.write("wrong.c", c_main(R"(long n; scanf("%ld", &n); printf("%ld\n", n == 123456789 ? 0 : 2 * n);)"));
  EXPECT_TRUE(ends(space.judge({"stress", "p", "wrong.c"}), 1, "123456789"));
}

TEST_F(Planned, StressKeepsAnInputOnWhichASlowSolutionTimesOut) {
  plan("input: {lines: [n], where: {n: 1..100}}\ntests: []\n");
  ASSERT_TRUE(ends(generate(), 0));
  space.write(
      "p/submissions/time_limit_exceeded/slow.c",
      c_main(
          R"(long n; scanf("%ld", &n); for (volatile long i = 0; n == 100 && i < 30000000000; ++i); printf("%ld\n", 2 * n);)"));
  EXPECT_TRUE(ends(
      space.judge({"stress", "p", "p/submissions/time_limit_exceeded/slow.c", "--seconds", "60", "--save", "worst"}),
      1));
  EXPECT_EQ(space.read("p/data/secret/worst.in"), "100\n");
  const Json timed = space.judge({"time", "p", "--up-to", "1", "--json"}).json();
  EXPECT_EQ(timed.at("separates"), true);
  EXPECT_GT(timed.at("most_limit_ms"), timed.at("least_limit_ms"));
}

TEST_F(Planned, NoLimitSeparatesTwoSolutionsThatAreAlike) {
  const std::string busy =
      c_main(R"(long n; scanf("%ld", &n); for (volatile long i = 0; i < 100000000; ++i); printf("%ld\n", 2 * n);)");
  space.write({{"p/submissions/accepted/a.c", busy}, {"p/submissions/time_limit_exceeded/quick.c", doubler}});
  EXPECT_TRUE(ends(space.judge({"time", "p"}), 1, "No limit keeps both margins"));
}

TEST(Templates, EachVerifiesWithNoWarning) {
  const Workspace space;
  for (const char* kind : {"checker", "interactive", "unit", "prompts"}) {
    ASSERT_TRUE(ends(space.judge({"new", kind, "--template", kind}), 0));
    EXPECT_TRUE(ends(space.judge({"generate", kind}), 0)) << kind;
    EXPECT_TRUE(ends(space.judge({"verify", kind, "--strict"}), 0)) << kind;
  }
}

}  // namespace
}  // namespace judge
