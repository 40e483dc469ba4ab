#pragma once

#include <optional>

#include "judging/prepared_problem.h"

namespace judge {

// A warning, if a program that prints nothing or always the same would earn a fair part of the points.
std::optional<Diagnostic> free_points(PreparedProblem& prepared, Scoring scoring);

}  // namespace judge
