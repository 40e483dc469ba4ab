#include <set>

#include "testing/workspace.h"

namespace judge {
namespace {

const std::string reading = R"(long n, x, sum = 0; scanf("%ld", &n);)";
const std::string adder =
    c_main(reading + R"(for (int i = 0; i < n; ++i) scanf("%ld", &x), sum += x; printf("%ld\n", sum);)");
const std::string drops_the_third =
    c_main(reading + R"(for (int i = 0; i < n; ++i) scanf("%ld", &x), sum += i == 2 ? 0 : x; printf("%ld\n", sum);)");
// The sum must be even, which no inferred rule says. An argument lowers the bound on n.
const std::string validator = c_main(reading + R"(if (n < 1 || n > (argc > 1 ? atoi(argv[1]) : 20)) return 43;
    for (int i = 0; i < n; ++i) { if (scanf("%ld", &x) != 1 || x < 1 || x > 99) return 43; sum += x; }
    if (sum % 2) fputs("the sum is odd", stderr);
    return sum % 2 || scanf("%ld", &x) == 1 ? 43 : 42;)");
const std::string loose_grammar = "input: {lines: [n, \"a[n]\"], where: {n: 1..20, a: 1..99}}\n";

class ValidatedPackage : public testing::Test {
 protected:
  ValidatedPackage() {
    space.write({{"p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}"},
                 {"p/submissions/accepted/a.c", adder},
                 {"p/input_validators/v.c", validator},
                 {"p/data/sample/1.in", "2\n30 4\n"},
                 {"p/data/sample/1.ans", "34\n"},
                 {"p/data/secret/1.in", "7\n31 4 15 92 65 35 4\n"},
                 {"p/data/secret/1.ans", "246\n"},
                 {"p/data/secret/2.in", "5\n27 18 28 18 9\n"},
                 {"p/data/secret/2.ans", "100\n"},
                 {"bug.c", drops_the_third}});
  }

  [[nodiscard]] Json counterexample() const {
    return space.judge({"run", "--json", "p", "bug.c"}).result().at("counterexample");
  }

  [[nodiscard]] Strings secret_inputs() const {
    Strings inputs;
    for (const auto& file : fs::directory_iterator(space / "p/data/secret")) {
      if (file.path().extension() == ".in") inputs.push_back(read_file(file));
    }
    return inputs;
  }

  static long sum_in(const std::string& input) {
    long sum = -std::stol(input);
    for (const std::string& word : words_of(input)) sum += std::stol(word);
    return sum;
  }

  static void expect_smallest(const std::string& input) {
    EXPECT_THAT(input, StartsWith("3\n"));
    EXPECT_THAT(sum_in(input), testing::AnyOf(4, 6)) << input;
  }

  const Workspace space;
};

TEST_F(ValidatedPackage, ShrinksWithNoGrammar) {
  expect_smallest(counterexample().at("input"));
  EXPECT_FALSE(space.has("p/judge.yaml"));
}

TEST_F(ValidatedPackage, TheValidatorOverrulesALooseGrammar) {
  space.write("p/judge.yaml", loose_grammar);
  expect_smallest(counterexample().at("input"));
}

TEST_F(ValidatedPackage, AnOutputValidatorThatBreaksOnASmallInputCostsOnlyThatInput) {
  space.write("p/output_validator/v.c", c_main(R"(long n, want, got = 0;
      fscanf(fopen(argv[1], "r"), "%ld", &n); fscanf(fopen(argv[2], "r"), "%ld", &want); scanf("%ld", &got);
      return n == 3 ? 1 : got == want ? 42 : 43;)"));
  EXPECT_THAT(counterexample().at("input").get<std::string>(), StartsWith("4\n"));
}

TEST_F(ValidatedPackage, WithNoValidatorAGrammarIsUsedOnlyOnceItIsWritten) {
  fs::remove_all(space / "p/input_validators");
  EXPECT_TRUE(ends(space.judge({"stress", "p", "bug.c"}), 2, "judge infer"));
  EXPECT_EQ(counterexample().at("input"), "5\n27 18 28 18 9\n");
  EXPECT_EQ(counterexample().at("level"), "full");
  space.write("p/judge.yaml", "# mine\n");
  ASSERT_TRUE(ends(space.judge({"infer", "p", "--write"}), 0, "check it against the statement"));
  EXPECT_THAT(space.read("p/judge.yaml"), AllOf(StartsWith("# mine\n"), HasSubstr("a[n]"), HasSubstr("a guess")));
  EXPECT_THAT(counterexample().at("input").get<std::string>(), StartsWith("3\n"));
  EXPECT_TRUE(ends(space.judge({"infer", "p", "--write"}), 2, "already"));
}

TEST_F(ValidatedPackage, StressTriesTheTestsWhenNothingDrawnIsValid) {
  space.write("p/judge.yaml", loose_grammar);
  space.edit("p/input_validators/v.c", "return sum % 2 ||", "return sum != 100 || n != 5 || x != 9 ||");
  EXPECT_TRUE(ends(space.judge({"stress", "p", "bug.c", "--seed", "1"}), 1, "27 18 28 18 9"));
}

TEST_F(ValidatedPackage, GenerateWritesValidTestsOnceEach) {
  space.write("p/judge.yaml", loose_grammar);
  ASSERT_TRUE(ends(space.judge({"generate", "p"}), 0));
  const Strings inputs = secret_inputs();
  EXPECT_GT(inputs.size(), 6U);
  EXPECT_EQ(std::set(inputs.begin(), inputs.end()).size(), inputs.size());
  for (const std::string& input : inputs) EXPECT_EQ(sum_in(input) % 2, 0) << input;
  EXPECT_TRUE(ends(space.judge({"generate", "p", "--check"}), 0));
}

TEST_F(ValidatedPackage, GenerateNamesTheComplaintThatItCannotMeet) {
  space.write("p/judge.yaml", loose_grammar + R"(tests: [{name: odd, where: {n: 1..1}, also: ["a[1] == 7"]}])");
  EXPECT_THAT(space.judge({"generate", "p"}).said(), HasSubstr("the sum is odd"));
  EXPECT_EQ(secret_inputs().size(), 2U);
}

TEST_F(ValidatedPackage, EachGroupGetsTestsWithinItsBounds) {
  space.write("p/judge.yaml", loose_grammar + "groups: [{name: mid, points: 1, where: {n: 11..12}}]");
  ASSERT_TRUE(ends(space.judge({"generate", "p"}), 0));
  EXPECT_THAT(secret_inputs(), Contains(StartsWith("12\n")));
}

TEST_F(ValidatedPackage, ASavedInputGoesInAGroupWhoseValidatorTakesIt) {
  fs::remove_all(space / "p/data/secret");
  space.write({{"p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}"},
               {"p/judge.yaml", loose_grammar + "tests: []"},
               {"p/data/secret/any/test_group.yaml", "max_score: 60"},
               {"p/data/secret/any/1.in", "1\n8\n"},
               {"p/data/secret/any/1.ans", "8\n"},
               {"p/data/secret/two/test_group.yaml", "max_score: 40\ninput_validator_args: ['2']"},
               {"p/data/secret/two/1.in", "1\n6\n"},
               {"p/data/secret/two/1.ans", "6\n"}});
  ASSERT_TRUE(ends(space.judge({"stress", "p", "bug.c", "--seed", "1", "--save", "third"}), 1));
  EXPECT_EQ(sum_in(space.read("p/data/secret/any/third.in")) % 2, 0);
}

TEST_F(ValidatedPackage, AsksItsValidatorAboutAnInputOfOnesOwn) {
  space.write({{"odd.in", "2\n1 2\n"}, {"even.in", "2\r\n1 3"}});
  EXPECT_TRUE(ends(space.judge({"validate", "p", "even.in"}), 0, "valid"));
  EXPECT_TRUE(ends(space.judge({"validate", "p", "odd.in"}), 1, "the sum is odd"));
  EXPECT_THAT(space.judge({"run", "p", "bug.c", "--input", "odd.in"}).err, HasSubstr("the sum is odd"));
  EXPECT_EQ(space.judge({"run", "p", "bug.c", "--input", "even.in"}).err, "");
}

}  // namespace
}  // namespace judge
