#pragma once

#include "judging/prepared_problem.h"

// A problem in which students hand in tests. They earn a fifth of the points by passing the teacher's solution, and
// the rest by failing its wrong versions.

namespace judge {

PreparedSource prepare_student_tests(PreparedProblem& prepared, PreparedSuite& suite, Source source,
                                     const Language& language);

// Fills in the verdict, the tests and the score.
void grade_student_tests(PreparedProblem& prepared, const PreparedSource& source, Result& result);

}  // namespace judge
