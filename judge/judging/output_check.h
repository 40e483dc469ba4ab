#pragma once

#include "check/validator.h"
#include "judging/prepared_problem.h"

namespace judge {

Validation validation_by(const ToolReference& validator, PreparedProblem& prepared, const TestJob& job,
                         const Fd& answer);

// What the problem's validators, or else its comparison, make of an output.
Check check_by(const TestJob& job, PreparedProblem& prepared, const Fd& input, const Fd& answer, const Fd& output);
Check check_output(PreparedProblem& prepared, const TestSettings& settings, const Fd& input, const Fd& answer,
                   const Fd& output);

}  // namespace judge
