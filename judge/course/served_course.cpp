#include "course/served_course.h"

#include "base/log.h"

namespace judge {
namespace {

ServerFolder locked_folder(const fs::path& data, const std::vector<fs::path>& served) {
  const fs::path real = fs::weakly_canonical(full_path(data));
  for (const fs::path& shown : system_folders()) {
    if (is_within(real, shown))
      throw InputError(data, {"submitted programs can read all that is in {}", shown.string()},
                       "give --data a folder elsewhere, such as /var/lib/judge");
  }
  for (const fs::path& path : served) {
    for (const AssignedProblem& assigned : Assignment::load(path).problems) {
      if (is_within(real, fs::weakly_canonical(assigned.path)))
        throw InputError(data, {"it lies in the problem {}", assigned.problem.id}, "give --data a folder elsewhere");
    }
  }
  ServerFolder folder(data);
  folder.lock_for_serving();
  return folder;
}

EngineOptions for_serving(EngineOptions options) {
  options.copies_tests = true;
  return options;
}

}  // namespace

ServedCourse::ServedCourse(const std::vector<fs::path>& paths, const fs::path& data, EngineOptions options)
    : folder(locked_folder(data, paths)), engine(for_serving(options)) {
  for (const fs::path& path : paths) assignments.emplace_back(engine, path, folder.runs(), database());
  std::set<std::string> unserved;
  for (const auto& [assignment, problem] : problems_with_work(database())) {
    if (find(assignment) == nullptr && unserved.insert(assignment).second)
      log_warning(fmt::format(
          R"({} has work for "{}", which is not being served; if its file was renamed, give it that name again)",
          data.string(), assignment));
  }
}

Database& ServedCourse::database() const {
  thread_local Database own = folder.connect();
  return own;
}

ServedAssignment* ServedCourse::find(std::string_view id) {
  const auto found = std::ranges::find(assignments, id, &ServedAssignment::id);
  return found == assignments.end() ? nullptr : &*found;
}

bool ServedCourse::has_roster() const {
  return std::ranges::any_of(assignments,
                             [](const ServedAssignment& served) { return served.current()->list.roster() != nullptr; });
}

}  // namespace judge
