#pragma once

// The reader of a package from Polygon, Codeforces' tool for setters. problem.xml lists everything in it.

#include "problem/problem.h"

namespace judge {

void read_polygon(Problem& problem, const ProblemSettings& settings);

}  // namespace judge
