#include "grammar/infer/infer.h"

#include "grammar/generate/generator.h"
#include "grammar/generate/random.h"
#include "grammar/reader.h"
#include "testing/grammars.h"

namespace judge {
namespace {

std::string inferred(const Strings& texts, const Validates& validates = {}) {
  std::vector<ExampleInput> inputs;
  for (const std::string& text : texts) inputs.push_back({.text = text});
  return infer_grammar(inputs, validates).value_or("none");
}

// A first line with the sizes n and m, then one to three parts.
std::string random_grammar(Random& random) {
  const std::pair<const char*, const char*> parts[] = {
      {R"("a@[n]")", "a@: -10^6..10^6"},
      {"x@ y@", "x@: 100..10^9, y@: 100..10^9"},
      {"{repeat: m, line: u@ v@}", "u@: 1..n, v@: 1..n"},
      {"{repeat: n, line: row@}", R"(row@: {chars: ".#", length: m})"},
      {R"({repeat: n, line: "cell@[m]"})", "cell@: 0..999"},
      {"s@", "s@: {chars: a-z, length: 1..30}"},
      {R"("r@[m]")", "r@: {real: -100..100, decimals: 3}"},
      {"{repeat: m, either: [ADD k@ d@, GET k@]}", "k@: 1..n, d@: 1..500"}};
  Strings lines{"n m"};
  Strings where{"n: 1..12", "m: 1..15"};
  for (std::uint64_t left = 1 + random.next() % 3; left > 0; --left) {
    const auto& [line, bounds] = parts[random.next() % std::size(parts)];
    lines.push_back(replace_all(line, "@", std::to_string(left)));
    where.push_back(replace_all(bounds, "@", std::to_string(left)));
  }
  const bool has_cases = random.next() % 2 == 0;
  if (has_cases) where.emplace_back("T: 1..6");
  return fmt::format("{{{}lines: [{}], where: {{{}}}}}", has_cases ? "cases: T, " : "", join(lines, ", "),
                     join(where, ", "));
}

TEST(Infer, ReadsDataDrawnUnderRandomGrammars) {
  Random random(14);
  for (int round = 0; round < 60; ++round) {
    const std::string written = random_grammar(random);
    SCOPED_TRACE(written);
    const Grammar truth = grammar_of(written);
    std::vector<ExampleInput> inputs;
    for (int file = 0; file < 12; ++file) {
      const std::string text = generate_input(truth, {.sizes = file == 0 ? Fill::high : Fill::random}, random.next());
      const std::int64_t cases = std::ssize(read_input(truth, text).cases);
      inputs.push_back({text, truth.cases == Grammar::Cases::counted ? std::optional(cases) : std::nullopt, cases});
    }
    const std::string text = infer_grammar(inputs).value_or("");
    ASSERT_NE(text, "");
    const Grammar found = Grammar::read(Yaml::parse(text, "inferred")["input"]);
    for (const ExampleInput& input : inputs) {
      const auto reading = read_input(found, input.text);
      ASSERT_FALSE(reading.violation) << text;
      ASSERT_EQ(std::ssize(reading.cases), input.answer_lines) << text;
      const std::string cut = input.text.substr(0, input.text.rfind('\n', input.text.size() - 2) + 1);
      ASSERT_TRUE(read_input(found, cut).violation) << "it takes a file without its last line:\n" << text;
    }
  }
}

TEST(Infer, OffersNoCatchAll) {
  EXPECT_EQ(inferred({"Once upon\na time there were\n3\n", "7 ducks\n", "and\n\n2 4 geese, it is\nsaid\nso 9\n"}),
            "none");
}

TEST(Infer, AsksTheValidatorHowFarDownABoundGoes) {
  const auto validates = [](const std::string& input) { return std::stol(input) >= 3 && std::stol(input) <= 1000; };
  EXPECT_THAT(inferred({"500\n", "1000\n", "77\n"}, validates), HasSubstr(": 3..1000"));
}

}  // namespace
}  // namespace judge
