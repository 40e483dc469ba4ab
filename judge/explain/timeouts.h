#pragma once

#include "judging/prepared_problem.h"
#include "judging/result.h"

namespace judge {

struct TimeoutCause {
  std::optional<FailingInput> hang;  // A small input on which it does not end.
  std::optional<Hint> hint;
};

// Why a program ran out of time on `test`, if that is clear: how its time grows, or where it hangs. The program runs
// for at most two time limits in all.
TimeoutCause explain_timeout(PreparedProblem& prepared, Program& program, const Test& test, Duration time_limit);

}  // namespace judge
