#pragma once

#include "judging/autograder_report.h"
#include "judging/prepared_problem.h"

namespace judge {

// The problem's autograder, run once in the sandbox beside a submission's files.
struct AutograderRun {
  static AutograderRun of(PreparedProblem& prepared, const Recipe& submitted, Duration time_limit);

  Outcome outcome;
  std::string said;  // The end of what it printed.
  std::optional<AutograderReport> report;
  std::string why_no_report;
};

}  // namespace judge
