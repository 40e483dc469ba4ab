#pragma once

#include "judging/submission.h"

namespace judge {

// Compiles each submission, runs it on the tests and checks its output. The results are in the order of the
// submissions, and do not depend on the number of threads. A fault of the judge or of a problem is a JE in the results
// that it touches. Throws Cancelled once the request's ticket is stopped and the runs in progress have ended.
//
// explain/explanation.h is the next step.
std::vector<Result> judge_all(Engine& engine, const std::vector<Submission>& submissions, const Request& request = {});

}  // namespace judge
