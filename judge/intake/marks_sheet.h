#pragma once

#include <map>

#include "assignment/assignment.h"
#include "intake/student_matcher.h"

namespace judge {

// What a person gave a student for an item, or added to a problem.
struct HandMark {
  std::optional<double> points;
  std::string comment;
};

struct HandMarks {
  std::map<std::size_t, HandMark> items;
  std::map<std::size_t, HandMark> problems;
};

// The assignment's `marks`: a row for each mark, or a row for each student with a column for each item.
// Throws InputError, with the row, for anything that it cannot place.
std::map<Student, HandMarks> read_marks(const Assignment& assignment, const StudentMatcher& matcher);

}  // namespace judge
