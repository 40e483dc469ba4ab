#pragma once

#include "judging/result.h"
#include "judging/result_cache.h"
#include "judging/submission.h"

namespace judge {

// The problem's `checks`. Each adds a deduction to the result if it is broken.

void check_forbidden_names(const Submission& submission, Result& result);

// On the tests that passed. `result` has one for each of `tests`, or nothing is checked.
void check_leaks(SubmissionProgram& program, TestSet& tests, ResultCache& cache, Result& result);

}  // namespace judge
