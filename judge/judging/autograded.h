#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// A source as the problem's autograder gets it: its files as they are, under the names that `submit` asks for.
PreparedSource prepare_for_autograder(const Problem& problem, Source source, const Language& language);

// Throws a Fault if there is no report. There must be an accepted solution.
const FullMarks& full_marks_of(PreparedProblem& prepared);

// What full marks are: `points`, or else what the accepted solution can earn. Nothing if there is neither. Throws a
// Fault if the autograder gives no report on that solution.
std::optional<double> autograder_total(PreparedProblem& prepared);

// Fills in the verdict, the tests and the points.
void autograde(PreparedProblem& prepared, const PreparedSource& source, Result& result);

}  // namespace judge
