#pragma once

#include "assignment/assignment.h"
#include "points/term.h"

namespace judge {

// An assignment, as the command line or a course file lists it.
struct ListedAssignment {
  std::string id;
  fs::path path;
  std::string course;  // Its file's name without the extension. Assignments that are in no file share the empty one.
  std::string course_name;
  CourseDefaults defaults;
  fs::path course_file;

  friend bool operator==(const ListedAssignment&, const ListedAssignment&) = default;
};

// How a course's assignments make one total.
struct TermRules {
  static TermRules load(const fs::path& course_file);

  Yaml file;
  std::string name;
  fs::path roster;
  std::vector<Category> categories;      // One, with no name, if the file has none.
  Strings order;                         // The assignments' ids,
  std::vector<std::size_t> category_of;  // and the category of each.
};

// What a course's assignments take from it.
CourseDefaults defaults_of_course(const fs::path& course_file);
// There may be none.
std::vector<ListedAssignment> assignments_of_course(const fs::path& course_file);
// Whether it has the key `assignments`.
bool is_course_file(const fs::path& path);

// What course files, assignment files and problem folders stand for. A folder of problems stands for each of them.
// Throws InputError if two assignments, or two courses, have one id.
std::vector<ListedAssignment> assignments_at(const Strings& paths);

}  // namespace judge
