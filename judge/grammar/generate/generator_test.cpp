#include <rapidcheck.h>

#include "base/store/hash.h"
#include "grammar/generate/plan.h"
#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "testing/grammars.h"
#include "testing/workspace.h"

namespace judge {
namespace {

std::pair<Grammar, std::string> any_generated() {
  Grammar grammar = grammar_of(*rc::gen::elementOf(sample_grammars));
  Style style = hunting_style(*rc::gen::inRange(0, 40));
  style.enough = Bytes{300};
  std::string input = generate_input(grammar, style, *rc::gen::arbitrary<std::uint64_t>());
  return {std::move(grammar), std::move(input)};
}

TEST(Generator, WhateverIsGeneratedValidatesAndSplitsAndJoinsBack) {
  EXPECT_TRUE(rc::check([] {
    const auto [grammar, input] = any_generated();
    const Reading reading = read_input(grammar, input);
    RC_ASSERT(!reading.violation);
    RC_ASSERT(grammar.join(reading.cases) == input);
  }));
}

TEST(Shrinker, WhateverIsTriedValidatesAndTheResultStillFails) {
  EXPECT_TRUE(rc::check([] {
    const std::pair<Grammar, std::string> made = any_generated();
    const char needed = *rc::gen::elementOf(made.second);
    const auto fails = [&](const std::string& candidate) {
      RC_ASSERT(!read_input(made.first, candidate).violation);
      return has(candidate, needed);
    };
    Effort effort(100);
    const std::string shrunk = shrink(made.first, made.second, std::nullopt, fails, effort).input;
    RC_ASSERT(fails(shrunk));
    RC_ASSERT(shrunk.size() <= made.second.size());
  }));
}

TEST(Generator, TheDefaultPlanIsValidForEveryGrammar) {
  for (const std::string& text : sample_grammars) {
    const Grammar grammar = grammar_of(text);
    for (const PlannedTest& test : default_plan(grammar, "")) {
      for (const std::string& input : test.inputs())
        EXPECT_FALSE(read_input(grammar, input).violation) << test.name << "\n" << text;
    }
  }
}

TEST(Generator, GivesTheSameBytesEverywhere) {
  EXPECT_EQ(Random(1234567).next(), 6457827717110365317U);  // SplitMix64's usual test vector.
  Hasher all;
  for (const std::string& text : sample_grammars) {
    for (int round = 0; round < 20; ++round) all.add(generate_input(grammar_of(text), hunting_style(round), 7));
  }
  EXPECT_EQ(all.digest(), "7f0419e5dab86a3e1f414a15869fa9036eb3791788bff90cf6a843a8c6f9f2e7");
}

TEST(Generator, TheLargestInputIsAsLargeAsTheRulesAllow) {
  const std::pair<const char*, const char*> rows[] = {
      {R"y({lines: [n, "a[n]"], where: {n: 1..100, a: 1..1000}, also: ["a[i-1] < a[i]"]})y", "100\n"},
      {R"y({lines: [n m, {repeat: m, line: u v}], where: {n: 2..500, m: 0..1000, u: 1..n-1, v: u+1..n}, also: ["distinct(u, v)"]})y",
       "500 1000\n"},
      {R"y({lines: [n m, {repeat: m, line: u v}], where: {n: 2..500, m: 0..1000, u: 1..n, v: 1..n}, also: [u < v, "simple(u, v)"]})y",
       "500 1000\n"},
      {"{lines: [n q, {repeat: q, line: l r}], where: {n: 1..1000, q: 1..1000, l: 1..n, r: l..n}}", "1000 1000\n"}};
  for (const auto& [text, sizes] : rows) {
    for (const Fill values : {Fill::low, Fill::high, Fill::random}) {
      const std::string input = generate_input(grammar_of(text), {.sizes = Fill::high, .values = values}, 1);
      EXPECT_EQ(input.substr(0, input.find('\n') + 1), sizes) << text;
      EXPECT_FALSE(read_input(grammar_of(text), input).violation);
    }
  }
}

TEST(Generator, EnumeratingAWideRangeIsRefusedByName) {
  const Yaml tests = Yaml::parse("[{name: all, enumerate: {n: 2}}]", "judge.yaml");
  EXPECT_THAT(refusal_of([&] { return read_plan(tests, grammar_of(sample_grammars[0])).front().inputs(); }),
              HasSubstr("alone has more than"));
}

TEST(Generator, EnumeratesEveryCaseOnce) {
  const Grammar trees = grammar_of(replace_all(sample_grammars[1], "1..99", "3"));
  const Strings all = enumerate_inputs(trees, 1000).value_or(Strings{});
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 3 * 2 * 4);  // Trees, orders of edges, and directions.
  EXPECT_EQ(all.size(), 24);
}

TEST(Generator, APlanThatCannotBeMetNamesTheRule) {
  const auto refusal = [](const char* text) { return refusal_of([&] { generate_input(grammar_of(text), {}, 1); }); };
  EXPECT_THAT(refusal(R"y({lines: ["a[9]"], where: {a: 1..3}, also: [distinct(a)]})y"), HasSubstr("distinct(a)"));
  EXPECT_THAT(refusal("{lines: [a b], where: {a: 1..3, b: 5..9}, also: [a > b]}"), HasSubstr("a > b"));
  EXPECT_THAT(refusal("{lines: [s], where: {s: {chars: a, length: 10^12}}}"), HasSubstr("which is the limit"));
}

}  // namespace
}  // namespace judge
