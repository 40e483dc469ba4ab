#pragma once

#include "course/hosted/draft.h"
#include "course/served_courses.h"

namespace judge {

struct GradeChange {
  std::string student;
  std::string name;
  double before = 0;
  std::optional<double> after;  // Nothing if that takes judging, which only workers may do.
};

// Whose points would move if the draft were published and regraded. It judges what that takes, and stores no result.
// Throws an Error if the draft could not be served.
std::vector<GradeChange> grade_changes(ServedCourses& served, const Draft& draft);

}  // namespace judge
