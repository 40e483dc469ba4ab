#pragma once

#include "lms/platform.h"

namespace judge {

// What Gradescope tells an autograder about the one submission that it is to grade.
struct GradescopeRun {
  // From submission_metadata.json, which may be absent.
  static GradescopeRun read(const fs::path& metadata);

  Origin origin;
  double earlier_score = 0;  // Of the latest earlier attempt that was graded.
};

}  // namespace judge
