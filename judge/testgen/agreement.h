#pragma once

#include <set>

#include "judging/prepared_problem.h"
#include "report/findings.h"

namespace judge {

// Holds a problem's accepted solutions and oracle against its first accepted solution. Any thread may use it.
// Each finding shows the smallest input found on which they disagree.
class Agreement {
 public:
  explicit Agreement(PreparedProblem& prepared) : prepared_(prepared) {}

  std::optional<Finding> of_solutions(const std::string& input, const std::string& answer, const Test& like);
  // On the cases within the oracle's bounds that it has not been given before.
  std::optional<Finding> of_oracle(const std::string& input, const Test& like);
  [[nodiscard]] std::size_t oracle_cases() const { return seen_.size(); }

 private:
  std::optional<FailingInput> oracle_objection(const Oracle& oracle, const std::string& input, const Test& like);

  PreparedProblem& prepared_;
  std::mutex mutex_;
  std::set<std::string> seen_;
};

}  // namespace judge
