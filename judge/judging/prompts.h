#pragma once

#include "check/check.h"
#include "judging/batch_run.h"
#include "judging/prepared_problem.h"

namespace judge {

// For `prompts: ignore`: runs the program again with its input typed, and checks what it prints apart from prompts.
// Nothing if that run does not end well.
std::optional<Check> check_without_prompts(PreparedProblem& prepared, Program& program, const TestJob& job,
                                           Duration time_limit, const Fd& input, const Fd& answer);

std::string answer_without_prompts(PreparedProblem& prepared, const Test& test);

}  // namespace judge
