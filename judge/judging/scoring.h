#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// Where scoring gets its results. A test is run when it is first asked for.
struct TestResults {
  std::function<const TestResult&(std::size_t test)> of;
  std::function<void(const std::vector<std::size_t>& tests)> will_need = [](const auto& /*tests*/) {
  };  // So that they can run at once.
};

// The groups of a scoring problem, with the whole last. It asks only for the tests that the rules do not skip.
// Throws a Fault if a validator or grader gives a score that the rules forbid.
std::vector<GroupResult> score_groups(PreparedProblem& prepared, const TestResults& results);

// The points of a perfect solution; nothing if the package does not say.
std::optional<double> best_points(PreparedProblem& prepared);
// The whole's points as a share from 0 to 1. More than the best is a Fault where it would become a grade.
double share_of_best(PreparedProblem& prepared, const GroupResult& whole, Role role);

// The problem's `groups`, with the whole last. `results` has a place for each of `tests`, which is
// empty if the test was skipped.
std::vector<GroupResult> weigh_groups(const Problem& problem, TestSet& tests,
                                      const std::vector<std::optional<TestResult>>& results);

}  // namespace judge
