#include "grammar/generate/generator.h"
#include "grammar/reader.h"
#include "testing/naive_rules.h"

namespace judge {
namespace {

TEST(Rules, AreRefusedOrAgreeWithANaiveEvaluator) {
  Random random(1);
  int broken = 0;
  for (const naive::Rule& rule : naive::accepted_rules(random, 600)) {
    const Grammar grammar = grammar_of(naive::grammar_with({rule.text()}));
    for (int round = 0; round < 30; ++round) {
      const auto [input, valid] = naive::trial_of(rule, 0, random);
      ASSERT_EQ(!read_input(grammar, input).violation, valid) << rule.text() << "\n" << input;
      broken += static_cast<int>(!valid);
    }
    const Grammar always = grammar.narrowed(Yaml::parse("s: 0", "judge.yaml"));
    refusal_of([&] {
      const std::string made = generate_input(always, {}, random.next());
      EXPECT_FALSE(read_input(always, made).violation) << rule.text() << "\n" << made;
    });
  }
  EXPECT_GT(broken, 3000);
}

TEST(Rules, HoldAtTheirEdges) {
  for (const auto& [text, valid, invalid] : naive::edge_cases) {
    EXPECT_FALSE(read_input(grammar_of(text), valid).violation) << text;
    EXPECT_TRUE(read_input(grammar_of(text), invalid).violation) << text;
  }
}

TEST(Rules, ABreachThatShowsLaterPointsAtItsElement) {
  const Grammar grammar = grammar_of(R"({lines: ["a[2]", c], where: {a: 0..9, c: 0..9}, also: ["a[i] <= c"]})");
  const Violation violation = read_input(grammar, "1 5\n3\n").violation.value_or(Violation{});
  EXPECT_EQ(fmt::format("{}:{}: {}", violation.line, violation.column, violation.message),
            R"(1:3: the rule "a[i] <= c" is broken: a[2] is 5, c is 3)");
}

TEST(Rules, OneThatCouldNotBeHeldIsRefused) {
  const std::tuple<const char*, const char*, const char*> rows[] = {
      {R"([{repeat: 2, line: "a[2]"}, c])", "a[i] <= c", "never known together"},
      {R"([{repeat: 2, line: "a[2]"}, c])", "sum(a) <= c", "never known together"},
      {R"([{repeat: 2, line: "a[2]"}, "c[2]"])", "distinct(a, c)", "never known together"},
      {R"(["a[2]", c])", "sum(a[i] * c) <= 9", "never known together"},
      {R"(["a[2]", c])", "c > i", "never known together"},
      {R"(["a[2]", c])", "a[0] <= c", "numbered from 1"},
      {R"(["a[2]", c])", "c[1] < 5", "is a single value"},
      {R"(["a[2]", c, "a[2]"])", "a[i] <= c", "read in two places"}};
  for (const auto& [lines, rule, message] : rows) {
    const std::string text = fmt::format(R"({{lines: {}, where: {{a: 0..9, c: 0..9}}, also: ["{}"]}})", lines, rule);
    EXPECT_THAT(refusal_of([&] { grammar_of(text); }), HasSubstr(message)) << text;
  }
}

TEST(Rules, TheGeneratorMeetsThemAtFullSize) {
  for (const char* rule : {"a[i] <= c", "a[i] < a[i+1]", "a[i] != a[i+1]", "a[i] <= b[i]", "a[n] <= 500000"}) {
    const Grammar grammar = grammar_of(fmt::format(
        R"({{lines: [n, "a[n]", "b[n]", c], where: {{n: 1..1000, a: 1..10^6, b: 1..10^7, c: 1..10^6}}, also: ["{}"]}})",
        rule));
    const std::string input = generate_input(grammar, {.sizes = Fill::high}, 1);
    EXPECT_EQ(first_line(input), "1000") << rule;
    EXPECT_FALSE(read_input(grammar, input).violation) << rule;
  }
}

}  // namespace
}  // namespace judge
