#pragma once

#include "judging/submission.h"

namespace judge {

// The verdict is that with all of the teacher's tests built in. For a visible test, all else is from a run without the
// hidden ones. The result has no name.
TestResult try_unit_test(SubmissionProgram& program, const std::string& id, Duration time_limit);

// Why the submission does not compile with the unit tests: for the student, and in full. Both are empty if it does.
std::pair<std::string, std::string> unit_compile_error(SubmissionProgram& program);

}  // namespace judge
