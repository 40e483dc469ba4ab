#pragma once

#include "judging/submission.h"
#include "judging/suite_trial.h"

namespace judge {

// A submission's unit tests under one time limit. Any thread may use it.
class UnitTestRun {
 public:
  UnitTestRun(SubmissionProgram& program, Duration time_limit) : program_(program), time_limit_(time_limit) {}

  // The verdict is that with all of the teacher's tests built in. For a visible test, all else is from a run without
  // the hidden ones. The result has no name.
  TestResult result_of(const std::string& id);

 private:
  SubmissionProgram& program_;
  Duration time_limit_;
  Lazy<SuiteTrial> whole_;
  Lazy<SuiteTrial> visible_;
};

// Why the submission does not compile with the unit tests: for the student, and in full. Both are empty if it does.
std::pair<std::string, std::string> unit_compile_error(SubmissionProgram& program);

}  // namespace judge
