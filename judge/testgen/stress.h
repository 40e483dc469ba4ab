#pragma once

#include "judging/prepared_problem.h"

namespace judge {

struct StressReport {
  Result result;  // It has no tests. Its verdict is that on the counterexample, if there is one.
  std::int64_t inputs_tried = 0;
  std::optional<Duration>
      slowest;  // After a climb: the time on the result's counterexample, which may be within the limit.
};

// Throws InputError unless the problem has a solution, and a grammar or a generator.
void require_inputs_to_try(PreparedProblem& prepared);
// Starts from the tests, the judge's hard inputs and the setter's generators, and edits the input on which the program
// takes longest while that makes it slower. It ends early once the program fails. In worst_case.cpp.
StressReport climb_to_worst_case(Engine& engine, PreparedProblem& prepared, const Source& source, std::uint64_t seed,
                                 Duration time);

StressReport stress(Engine& engine, PreparedProblem& prepared, const Source& source, std::uint64_t seed, Duration time);

}  // namespace judge
