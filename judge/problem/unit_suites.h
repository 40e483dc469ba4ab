#pragma once

#include "problem/problem.h"

namespace judge {

// Reads `unit_tests` into the problem, and allows only the languages that have some.
void read_unit_suites(const Yaml& map, Problem& problem);

}  // namespace judge
