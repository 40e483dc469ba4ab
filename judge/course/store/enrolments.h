#pragma once

#include "base/text/strings.h"
#include "course/store/people.h"

namespace judge {

enum class CourseRole { student, assistant, teacher };

// A person in a course. A student who is on its roster needs none, unless it is to say that they are removed.
struct Enrolment {
  std::string course;
  CourseRole role = CourseRole::student;
  Strings sections;  // Those that an assistant marks. Empty: all.
  bool is_active = true;
};

std::vector<Enrolment> enrolments_of(Database& database, PersonId person);
void set_enrolment(Database& database, PersonId person, const Enrolment& enrolment);
// Nothing if they have none in that course.
std::optional<bool> is_active_in(Database& database, PersonId person, std::string_view course);

bool is_administrator(Database& database, PersonId person);
// Teachers and assistants, those who were removed included.
std::vector<std::pair<Person, Enrolment>> staff_of(Database& database, const std::string& course);
void make_administrator(Database& database, PersonId person, bool is_one);
// They become the teachers of a course that has never had any staff, as when assignments move into a course file.
void enrol_administrators(Database& database, const std::string& course);

}  // namespace judge
