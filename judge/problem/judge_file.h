#pragma once

#include "problem/problem.h"

namespace judge {

// Adds what the problem's judge.yaml says, and then what its assignment says.
void read_judge_file(Problem& problem, const ProblemSettings& settings);

}  // namespace judge
