#pragma once

#include "grammar/generate/plan.h"
#include "judging/input_validators.h"

namespace judge {

class PreparedProblem;

// What explanations and authoring need to make inputs of their own. No verdict needs it, and each part is made when it
// is first asked for. Any thread may use it.
class InputTools {
 public:
  explicit InputTools(PreparedProblem& prepared) : prepared_(prepared) {}

  // What the first accepted solution prints for `input`; nothing if it fails on it.
  std::optional<std::string> answer_for(std::string_view input);

  // What one of the plan's generators prints. Throws InputError if it fails.
  std::string run_generator(const PlannedTest& test, std::uint64_t seed, std::int64_t number);
  // The setter's own entries of the plan that name one.
  [[nodiscard]] std::vector<const PlannedTest*> generators() const;
  const InputValidators& validators();
  const std::vector<const Test*>& tests_by_size();  // The smallest input first.

  // The grammar that is read off the tests, as YAML; nothing if they show no structure.
  std::optional<std::string> inferred_grammar();

  // The problem's own, or else the inferred one if validators can vouch for what is made from it. Null if there is
  // none.
  const Grammar* grammar();

 private:
  PreparedProblem& prepared_;
  Lazy<InputValidators> validators_;
  Lazy<std::optional<Grammar>> inferred_grammar_;
  Lazy<std::vector<const Test*>> tests_by_size_;
};

}  // namespace judge
