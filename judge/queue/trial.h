#pragma once

#include "course/assignment_version.h"

namespace judge {

// A trial shows a student what their program does on the samples, or on an input of their own. It runs no secret test.
Result try_on_samples(Submission submission, const ServedProblem& served, Request request);
// The problem's own solution gives the answer only at a level at which it would give one to a counterexample.
Result try_on_input(Submission submission, const ServedProblem& served, const std::string& input, Feedback level);

}  // namespace judge
