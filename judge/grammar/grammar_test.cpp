#include "grammar/generate/plan.h"
#include "grammar/reader.h"
#include "testing/grammars.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Grammar, AMistakeGetsItsLineAndTheCure) {
  const std::pair<std::string, const char*> rows[] = {
      {"lines: [wieght]\nwhere: {weight: 1..9}", R"(judge.yaml:1: unknown name "wieght"; did you mean "weight"?)"},
      {"lines: [n]\nwhere:\n  n: 9..1", R"(judge.yaml:3: the range of "n" is empty)"},
      {"lines: [n]\nwhere: {n: 1..10^10*10^9}", "overflows"},
      {"lines: [n]\nwher: {n: 1..9}", R"(judge.yaml:2: unknown key "wher")"},
      {"lines: [n m]\nwhere: {n: 1..m, m: 1..9}", "has not been read by then"},
      {"lines: [n]\nwhere: {n: 1..9, m: 1..9}", R"("m" is in no line)"},
      {"lines: [n]\nwhere: {n: 1..9}\nalso: [tree(n, u, v)]", "quote the text or use the block style"},
      {"lines: [n]\nwhere: {n: 1..2n}", "a product is written 2*n"},
      {"lines: [n]\nwhere: {n: '1.." + std::string(5000, '(') + "'}", "which is the limit"}};
  for (const auto& row : rows) EXPECT_THAT(refusal_of([&] { grammar_of(row.first); }), HasSubstr(row.second));
}

TEST(Reader, NamesTheLineColumnVariableAndRule) {
  const Grammar grammar = grammar_of(sample_grammars[1]);
  const std::pair<const char*, const char*> rows[] = {
      {"3\n1 2\n2 4\n", R"(3:3: "v" is 4, outside 1..3 (1..n))"},
      {"3\n1 2\n2 1\n", R"x(3:1: the rule "tree(n, u, v)" is broken: edge 2 closes a cycle)x"},
      {"2\n1  2\n", R"(2:3: expected "v", a whole number, found a space)"},
      {"2\n01 2\n", R"(2:1: expected "u", a whole number, found "01")"},
      {"1 \n", "1:2: expected the end of the line, found a space"},
      {"1\n\n", "2:1: expected the end of the input, found the end of the line"},
      {"18446744073709551617\n", R"(1:1: "n" is 18446744073709551617, outside 1..99)"}};
  for (const auto& [input, complaint] : rows) {
    const Violation violation = read_input(grammar, input).violation.value_or(Violation{});
    EXPECT_EQ(fmt::format("{}:{}: {}", violation.line, violation.column, violation.message), complaint);
  }
}

// A few edits of the kind that reach deep into a parser.
std::string mangled(std::string text, Random& random) {
  static const Strings pieces = words_of(
      "0 1 9999999999999999999 - .. [ ] ( ) { } , : ^ * / % i n sum( len( a[i-1] <= == e . ' # repeat either tree");
  for (std::uint64_t edits = 1 + random.below(3); edits > 0; --edits) {
    const std::size_t at = random.below(text.size() + 1);
    const std::string insertions[] = {"",
                                      " ",
                                      "\n",
                                      pieces[random.below(pieces.size())],
                                      pieces[random.below(pieces.size())],
                                      text.substr(random.below(text.size() + 1), 6)};
    text.replace(at, random.below(4), insertions[random.below(std::size(insertions))]);
  }
  return text;
}

// It finds most under the sanitizers. JUDGE_FUZZ_ROUNDS makes it longer.
TEST(Grammar, TheParsersSurviveFuzzing) {
  Random random(1);
  int accepted = 0;
  for (int round = parse_number<int>(environment("JUDGE_FUZZ_ROUNDS")).value_or(3000); round > 0; --round) {
    const std::string text = mangled(sample_grammars[random.below(sample_grammars.size())], random);
    refusal_of([&] {
      const Grammar grammar = grammar_of(text);
      ++accepted;
      const std::string input = generate_input(grammar, {.cases = Fill::low, .size_reach = 4}, random.next());
      EXPECT_FALSE(read_input(grammar, input).violation) << text << "\n" << input.substr(0, 300);
      for (int i = 0; i < 20 && input.size() < 10'000; ++i) read_input(grammar, mangled(input, random), Keep::trees);
    });
  }
  EXPECT_GT(accepted, 30);
}

}  // namespace
}  // namespace judge
