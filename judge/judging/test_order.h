#pragma once

#include "judging/scoring.h"

namespace judge {

// Ways to run fewer than all the tests. Which tests count as run never depends on timing or on the number of cores.

// Returns how many of `tests` count: those up to the first that fails. Idle cores may have run some more.
std::size_t run_until_failure(Pool& pool, const std::vector<std::size_t>& tests, const TestResults& results);

// For a problem with `groups`: leaves out each test whose groups have all been lost. Samples and unit tests are
// always run, for their feedback.
void run_for_points(const Problem& problem, TestSet& tests, const TestResults& results);

}  // namespace judge
