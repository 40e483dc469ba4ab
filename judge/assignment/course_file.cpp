#include "assignment/course_file.h"

namespace judge {
namespace {

std::vector<ListedAssignment> assignments_of_course(const fs::path& path) {
  const Yaml file = Yaml::load(path);
  file.allow_only({"name", "roster", "timezone", "assignments"});
  CourseDefaults defaults;
  if (file["roster"]) defaults.roster = existing_path(file["roster"], path.parent_path());
  if (file["timezone"]) defaults.timezone = read_timezone(file["timezone"]);
  std::vector<ListedAssignment> listed;
  for (const Yaml& entry : file["assignments"].items()) {
    if (entry.is_map()) entry.allow_only({"path"});
    const fs::path own = existing_path(entry.is_map() ? entry.required("path", "hw1.yaml") : entry, path.parent_path());
    listed.push_back({Assignment::id_at(own), own, path.stem(), file["name"].text_or(path.stem().string()), defaults});
  }
  if (listed.empty()) file["assignments"].fail("there are no assignments", "add one, as in [hw1.yaml]");
  return listed;
}

std::vector<ListedAssignment> assignments_of(const fs::path& given) {
  if (is_course_file(given)) return assignments_of_course(given);
  std::vector<ListedAssignment> listed;
  for (const fs::path& path : find_problems(given)) listed.push_back({Assignment::id_at(path), path});
  if (listed.empty())
    throw InputError(given, "there is no problem.yaml in it or below it", "give assignment files or problem folders");
  return listed;
}

}  // namespace

bool is_course_file(const fs::path& path) {
  if (!Assignment::is_assignment_file(path)) return false;
  const Yaml file = Yaml::load(path, {"assign", "adjust", "ignore"});
  return file.is_map() && file["assignments"];
}

std::vector<ListedAssignment> assignments_at(const Strings& paths) {
  std::vector<ListedAssignment> all;
  std::map<std::string, fs::path> course_files;
  for (const std::string& given : paths) {
    for (const ListedAssignment& listed : assignments_of(given)) {
      const fs::path& first = course_files.emplace(listed.course, given).first->second;
      if (!listed.course.empty() && full_path(first) != full_path(given))
        throw InputError(given, {R"(the course would be called "{}", as {} is)", listed.course, first.string()},
                         "rename one of them");
      const auto other = std::ranges::find(all, listed.id, &ListedAssignment::id);
      if (other == all.end()) {
        all.push_back(listed);
      } else if (full_path(other->path) != full_path(listed.path) || other->course != listed.course) {
        throw InputError(listed.path, {R"(it would be called "{}", as {} is)", listed.id, other->path.string()},
                         R"(rename one of them, or give it another "id")");
      }
    }
  }
  return all;
}

}  // namespace judge
