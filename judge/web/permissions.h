#pragma once

#include "course/store/enrolments.h"

namespace judge {

// What a route asks of its caller, in the course that its path names, or else in any.
enum class Permission {
  none,
  work,   // A worker's token, which no other route takes.
  study,  // To hand in, and to see one's own work.
  mark,   // To read and mark the work of one's sections.
  teach,
  open_course,  // Any teacher, or an administrator.
  administer,
};

constexpr bool allows(CourseRole role, Permission permission) {
  if (permission == Permission::administer) return false;
  if (permission >= Permission::teach) return role == CourseRole::teacher;
  return permission != Permission::mark || role != CourseRole::student;
}

}  // namespace judge
