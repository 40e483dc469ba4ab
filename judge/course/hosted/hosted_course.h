#pragma once

#include "assignment/course_file.h"
#include "course/hosted/keys.h"
#include "course/store/people.h"
#include "course/store/server_folder.h"

namespace judge {

// A course that is set up in the browser. It is kept in the data folder as the files that a teacher would write, and
// is served as those are:
//
//   courses/C/C.yaml
//   courses/C/roster.csv
//   courses/C/assignments/A/assignment.yaml
//   courses/C/assignments/A/problems/P/
//   courses/C/drafts/A/                       the same, until it is published
//
// Hold ServerFolder::lock_courses while changing one. What does not fit is an InputError, and changes nothing.
struct HostedCourse {
  static std::vector<HostedCourse> all_in(const ServerFolder& data);
  static std::optional<HostedCourse> find(const ServerFolder& data, const std::string& id);
  static HostedCourse create(const ServerFolder& data, Database& database, const std::string& name,
                             const std::string& timezone, const Person& teacher);

  [[nodiscard]] fs::path file() const { return folder / (id + ".yaml"); }
  [[nodiscard]] Json keys() const { return keys_of(Yaml::load(file())); }
  // Its assignments must still load with them.
  void check(Database& database, const Json& changed) const;
  void save(Database& database, const Json& changed) const;
  // A message without the data folder's paths, which mean nothing to a teacher.
  [[nodiscard]] std::string tidy(std::string_view message) const;

  std::string id;
  fs::path folder;
};

// The `path` under which a hosted course's file lists an assignment.
inline std::string entry_path_for(const std::string& assignment) {
  return "assignments/" + assignment + "/assignment.yaml";
}

}  // namespace judge
