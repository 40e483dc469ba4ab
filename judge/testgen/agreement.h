#pragma once

#include <set>

#include "judging/examiner.h"
#include "report/findings.h"

namespace judge {

// Holds a problem's accepted solutions and oracle against its first accepted solution. Any thread may use it.
// Each finding shows the smallest input found on which they disagree.
class Agreement {
 public:
  explicit Agreement(Examiner& examiner) : examiner_(examiner) {}

  std::optional<Finding> of_solutions(const std::string& input, const std::string& answer, const Test& like);
  // On the cases within the oracle's bounds that it has not been given before.
  std::optional<Finding> of_oracle(const std::string& input, const Test& like);
  [[nodiscard]] std::size_t oracle_cases() const { return seen_.size(); }

 private:
  std::optional<Sighting> oracle_objection(const Oracle& oracle, const std::string& input, const Test& like);

  Examiner& examiner_;
  std::mutex mutex_;
  std::set<std::string> seen_;
};

}  // namespace judge
