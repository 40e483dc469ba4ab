#pragma once

#include "judging/prepared_problem.h"

namespace judge {

struct StressReport {
  Result result;  // It has no tests. Its verdict is that on the counterexample, if there is one.
  std::int64_t inputs_tried = 0;
};

StressReport stress(Engine& engine, PreparedProblem& prepared, const Source& source, std::uint64_t seed, Duration time);

}  // namespace judge
