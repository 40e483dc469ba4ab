#include "course/hosted/hosted_course.h"

#include <regex>

#include "course/class_list.h"
#include "course/invitations.h"

namespace judge {

std::vector<HostedCourse> HostedCourse::all_in(const ServerFolder& data) {
  std::vector<HostedCourse> all;
  for (const fs::path& entry : visible_entries(data.courses())) {
    if (std::optional<HostedCourse> course = find(data, entry.filename())) all.push_back(std::move(*course));
  }
  return all;
}

std::optional<HostedCourse> HostedCourse::find(const ServerFolder& data, const std::string& id) {
  const HostedCourse course{id, data.courses() / id};
  return is_slug(id) && fs::exists(course.file()) ? std::optional(course) : std::nullopt;
}

HostedCourse HostedCourse::create(const ServerFolder& data, Database& database, const std::string& name,
                                  const std::string& timezone, const Person& teacher) {
  if (trim(name).empty()) throw InputError(nowhere, "the course has no name", "give it one");
  if (!is_time_zone(timezone))
    throw InputError(nowhere, {R"(unknown time zone "{}")", timezone},
                     "write it as in Europe/Berlin, capitals included");
  const auto is_taken = [&](const std::string& id) {
    return fs::exists(data.courses() / id) ||
           database.number(
               "SELECT 1 FROM enrolments WHERE course = ?1 UNION SELECT 1 FROM assignments WHERE course = ?1", id) != 0;
  };
  const std::string wanted = slug_of(name, "course");
  std::string id = wanted;
  for (int number = 2; is_taken(id); ++number) id = fmt::format("{}-{}", wanted, number);
  HostedCourse course{id, data.courses() / id};
  database.write([&] {
    record_enrolment(database, teacher, {id, CourseRole::teacher}, teacher.login);
    save_keys(course.file(), {{"name", name}, {"timezone", timezone}, {"assignments", Json::array()}});
    sync_to_disk(data.courses());
  });
  return course;
}

void HostedCourse::check(Database& database, const Json& changed) const {
  const fs::path trial = folder / ".trial.yaml";
  save_keys(trial, changed);
  for (const ListedAssignment& listed : assignments_of_course(trial)) {
    const Assignment assignment = Assignment::load(listed.path, listed.defaults);
    const ClassList list(assignment, id, database);
  }
}

void HostedCourse::save(Database& database, const Json& changed) const {
  check(database, changed);
  save_keys(file(), changed);
}

std::string HostedCourse::tidy(std::string_view message) const {
  static const std::regex own_files(
      R"(@/((drafts|assignments)/[-\w]+/(problems/)?)?(\.?(trial|assignment)\.yaml(:\d+)*: )?)");
  return std::regex_replace(replace_all(message, folder.native(), "@"), own_files, "");
}

}  // namespace judge
