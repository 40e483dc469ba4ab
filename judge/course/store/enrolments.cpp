#include "course/store/enrolments.h"

namespace judge {

std::vector<Enrolment> enrolments_of(Database& database, PersonId person) {
  std::vector<Enrolment> found;
  for (Query rows = database.query("SELECT course, role, sections, is_active FROM enrolments WHERE person = ?", person);
       rows.next();) {
    const std::string sections = rows.text(2);
    const std::vector<std::string_view> lines = lines_of(sections);
    found.push_back(
        {rows.text(0), static_cast<CourseRole>(rows.integer(1)), {lines.begin(), lines.end()}, rows.integer(3) != 0});
  }
  return found;
}

void set_enrolment(Database& database, PersonId person, const Enrolment& enrolment) {
  database.run("REPLACE INTO enrolments VALUES (?, ?, ?, ?, ?)", enrolment.course, person, enrolment.role,
               join(enrolment.sections, "\n"), enrolment.is_active);
}

std::optional<bool> is_active_in(Database& database, PersonId person, std::string_view course) {
  Query rows = database.query("SELECT is_active FROM enrolments WHERE person = ? AND course = ?", person, course);
  return rows.next() ? std::optional(rows.integer(0) != 0) : std::nullopt;
}

bool is_administrator(Database& database, PersonId person) {
  return database.number("SELECT is_administrator FROM people WHERE id = ?", person) != 0;
}

std::vector<std::pair<Person, Enrolment>> staff_of(Database& database, const std::string& course) {
  std::vector<std::pair<Person, Enrolment>> staff;
  for (const Person& person : people_in_role(database, Person::Role::staff)) {
    for (const Enrolment& enrolment : enrolments_of(database, person.id)) {
      if (enrolment.course == course) staff.emplace_back(person, enrolment);
    }
  }
  return staff;
}

void make_administrator(Database& database, PersonId person, bool is_one) {
  database.run("UPDATE people SET is_administrator = ? WHERE id = ?", is_one, person);
}

void enrol_administrators(Database& database, const std::string& course) {
  database.run(
      "INSERT INTO enrolments SELECT ?1, id, ?2, '', 1 FROM people WHERE is_administrator AND NOT EXISTS "
      "(SELECT 1 FROM enrolments WHERE course = ?1 AND role != ?3)",
      course, CourseRole::teacher, CourseRole::student);
}

}  // namespace judge
