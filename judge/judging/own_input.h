#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// An input of the user's own, as a set of one test. Its answer is the accepted solution's, if there is one.
class OwnInput {
 public:
  // `origin` is where the input came from, for messages.
  OwnInput(PreparedProblem& prepared, std::string_view input, const fs::path& origin);
  OwnInput(OwnInput&&) = delete;

  [[nodiscard]] bool has_answer() const { return !test_.answer.empty(); }
  TestSet* tests() { return &tests_; }

 private:
  TempDir folder_;
  Test test_;
  TestSet tests_;
};

}  // namespace judge
