#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// An input of the user's own, as a set of one test.
class OwnInput {
 public:
  // It is run with the arguments of `settings`. `origin` is where the input came from, for messages.
  OwnInput(PreparedProblem& prepared, std::string_view input, const fs::path& origin, const TestSettings& settings);
  OwnInput(OwnInput&&) = delete;

  // Takes the accepted solution's output as the answer, if there is one. Call it before anything is judged.
  void find_answer();

  [[nodiscard]] bool has_answer() const { return !test_.answer.empty(); }
  [[nodiscard]] const std::optional<Diagnostic>& why_invalid() const { return why_invalid_; }
  TestSet* tests() { return &tests_; }

 private:
  PreparedProblem& prepared_;
  fs::path origin_;
  TempDir folder_;
  Test test_;
  TestSet tests_;
  std::optional<Diagnostic> why_invalid_;
};

}  // namespace judge
