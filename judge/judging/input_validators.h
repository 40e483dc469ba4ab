#pragma once

#include <functional>
#include <map>

#include "problem/problem.h"

namespace judge {

class PreparedProblem;

// A package's input validators, as far as they can be run here. Any thread may use it.
class InputValidators {
 public:
  explicit InputValidators(PreparedProblem& prepared);

  // "NAME refuses it: why", from the first that does.
  [[nodiscard]] std::optional<std::string> refusal(const std::string& input, const TestSettings& settings) const;

  // For an input that is no test, and so may have the arguments of any one group.
  [[nodiscard]] std::optional<std::string> refusal_in_every_group(const std::string& input) const;

  // Now, and not when they are first asked.
  void compile() const;

  // There are some, and all can be run.
  [[nodiscard]] bool are_complete() const { return !checks_.empty() && not_run.empty(); }

  using Check = std::function<std::optional<std::string>(const std::string& input, const TestSettings& settings)>;

  std::vector<Diagnostic> not_run;
  Hasher hasher;  // Of the programs.

 private:
  PreparedProblem& prepared_;
  std::vector<fs::path> programs_;
  std::map<std::string, Check> checks_;
  std::vector<const TestSettings*> groups_;  // One for each set of arguments, the last group first.
};

}  // namespace judge
