#pragma once

#include "course/hosted/draft.h"
#include "course/served_courses.h"

namespace judge {

// Writes a course as it is served into an empty folder, as files that `judge grade` takes.
void write_course_files(const ServedCourses& served, const std::string& course, const fs::path& to);

// Gives the new course `to` the settings of another, and each of its assignments as a draft, with the dates moved.
// Nothing about its students is copied. Hold ServerFolder::lock_courses.
void copy_to_next_term(const ServedCourses& served, const std::string& course, const HostedCourse& to,
                       std::chrono::days later);

// The assignment of this course that has this id, or was copied from one that has. Null if there is none.
std::shared_ptr<ServedAssignment> assignment_or_copy(const ServedCourses& served, const std::string& course,
                                                     const std::string& id);

}  // namespace judge
