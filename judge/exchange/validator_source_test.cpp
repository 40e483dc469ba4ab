#include "exchange/validator_source.h"

#include "testing/naive_rules.h"

namespace judge {
namespace {

class BuiltValidator {
 public:
  explicit BuiltValidator(const std::string& grammar) {
    space_.write(validator_source(grammar_of(grammar)));
    EXPECT_TRUE(ends(space_.run({"g++", "-std=c++17", "validate.cpp"}), 0));
  }

  [[nodiscard]] int exit_code_for(const std::string& input) const {
    const Fd file = Fd::in_memory(input);
    const Fd complaints = Fd::in_memory();
    file.rewind();
    return Child({space_ / "a.out"}, {file.get(), -1, complaints.get()}).wait();
  }

 private:
  Workspace space_;
};

TEST(ExportedValidator, AgreesWithANaiveEvaluator) {
  Random random(2);
  const std::vector<naive::Rule> rules = naive::accepted_rules(random, 120);
  Strings texts;
  std::ranges::transform(rules, std::back_inserter(texts), &naive::Rule::text);
  const BuiltValidator validator(naive::grammar_with(texts));
  for (std::size_t i = 0; i < rules.size(); ++i) {
    for (int round = 0; round < 10; ++round) {
      const auto [input, valid] = naive::trial_of(rules[i], i, random);
      ASSERT_EQ(validator.exit_code_for(input), valid ? 42 : 43) << texts[i] << "\n" << input;
    }
  }
}

TEST(ExportedValidator, HoldsRulesAtTheirEdges) {
  for (const auto& [text, valid, invalid] : naive::edge_cases) {
    const BuiltValidator validator(text);
    EXPECT_EQ(validator.exit_code_for(valid), 42) << text;
    EXPECT_EQ(validator.exit_code_for(invalid), 43) << text;
  }
}

}  // namespace
}  // namespace judge
