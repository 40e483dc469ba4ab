#pragma once

#include "gradebook/gradebook.h"
#include "judging/prepared_problem.h"

namespace judge {

// A wrong answer file or unit test fails every right student, and nothing in their results would show it. So the first
// accepted solution is run on every input, and the first in each language on that language's unit tests.
std::vector<SolutionFailures> check_reference_solution(PreparedProblem& prepared);

// For the teacher. It names every test.
std::string notice_of(const SolutionFailures& failures, const std::string& problem);

// Those of the tests that may have cost this result points.
Strings costly_failures(const Result& result, const SolutionFailures& failures);

}  // namespace judge
