#pragma once

#include "assignment/assignment.h"

namespace judge {

// An assignment, as the command line or a course file lists it.
struct ListedAssignment {
  std::string id;
  fs::path path;
  std::string course;  // Its file's name without the extension. Assignments that are in no file share the empty one.
  std::string course_name;
  CourseDefaults defaults;

  friend bool operator==(const ListedAssignment&, const ListedAssignment&) = default;
};

// Whether it has the key `assignments`.
bool is_course_file(const fs::path& path);

// What course files, assignment files and problem folders stand for. A folder of problems stands for each of them.
// Throws InputError if two assignments, or two courses, have one id.
std::vector<ListedAssignment> assignments_at(const Strings& paths);

}  // namespace judge
