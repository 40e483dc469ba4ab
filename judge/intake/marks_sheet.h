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

// "7.5", "7,5" or "7.5/10". Throws InputError, at `place`, for anything else or for a mark that is out of range.
double mark_in(const std::string& cell, const MarkedItem& target, bool may_subtract, const Place& place);

// The assignment's `marks`: a row for each mark, or a row for each student with a column for each item.
// Throws InputError, with the row, for anything that it cannot place.
std::map<Student, HandMarks> read_marks(const Assignment& assignment, const StudentMatcher& matcher);

}  // namespace judge
