#include "assignment/course_file.h"

namespace judge {
namespace {

fs::path path_of_entry(const Yaml& entry, const fs::path& course_file) {
  if (entry.is_map()) entry.allow_only({"path", "category"});
  return existing_path(entry.is_map() ? entry.required("path", "hw1.yaml") : entry, course_file.parent_path());
}

CourseDefaults read_defaults(const Yaml& file, const fs::path& folder) {
  CourseDefaults defaults;
  if (file["roster"]) defaults.roster = existing_path(file["roster"], folder);
  if (file["timezone"]) defaults.timezone = read_timezone(file["timezone"]);
  if (file["slip_days"]) defaults.slip_days = file["slip_days"].integer(0, 365);
  for (const Yaml& entry : file["accommodations"].entries()) {
    entry.allow_only({"time", "days"});
    defaults.accommodations[entry.key()] = {entry["time"] ? entry["time"].number(1, 10) : 1,
                                            std::chrono::days(entry["days"] ? entry["days"].integer(0, 365) : 0)};
  }
  return defaults;
}

std::vector<ListedAssignment> assignments_of(const fs::path& given) {
  std::vector<ListedAssignment> listed;
  if (is_course_file(given)) {
    listed = assignments_of_course(given);
    if (listed.empty()) Yaml::load(given)["assignments"].fail("there are no assignments", "add one, as in [hw1.yaml]");
    return listed;
  }
  for (const fs::path& path : find_problems(given)) listed.push_back({Assignment::id_at(path), path});
  if (listed.empty())
    throw InputError(given, "there is no problem.yaml in it or below it", "give assignment files or problem folders");
  return listed;
}

}  // namespace

TermRules TermRules::load(const fs::path& course_file) {
  TermRules rules{Yaml::load(course_file)};
  const Yaml& file = rules.file;
  file.allow_only({"name", "roster", "timezone", "assignments", "categories", "slip_days", "accommodations", "column"});
  rules.name = file["name"].text_or(course_file.stem().string());
  if (file["roster"]) rules.roster = existing_path(file["roster"], course_file.parent_path());
  Strings names;
  for (const Yaml& entry : file["categories"].entries()) {
    entry.allow_only({"weight", "drop_lowest"});
    const Yaml& weight = entry.required("weight", "60");
    rules.categories.push_back(
        {entry.key(), weight.text().ends_with('%') ? 100 * read_percent(weight) : weight.number(0, 1e6),
         static_cast<std::size_t>(entry["drop_lowest"] ? entry["drop_lowest"].integer(0, 1000) : 0)});
    names.push_back(entry.key());
  }
  for (const Yaml& entry : file["assignments"].items()) {
    const bool has_category = entry.is_map() && entry["category"];
    if (!has_category && !names.empty())
      entry.fail("this assignment is in no category",
                 {"write it as in {{path: hw1.yaml, category: {}}}", names.front()});
    if (has_category && names.empty())
      entry["category"].fail("the course has no categories", R"(add "categories", with their weights)");
    const std::string id = Assignment::id_at(path_of_entry(entry, course_file));
    if (has(rules.order, id)) continue;  // assignments_at tells a repeat from a clash.
    rules.order.push_back(id);
    rules.category_of.push_back(has_category ? entry["category"].choice(names) : 0);
  }
  if (rules.categories.empty()) rules.categories.emplace_back();
  return rules;
}

CourseDefaults defaults_of_course(const fs::path& course_file) {
  const Yaml file = Yaml::load(course_file);
  CourseDefaults defaults = read_defaults(file, course_file.parent_path());
  defaults.has_roster_teams = std::ranges::any_of(file["assignments"].items(), [&](const Yaml& entry) {
    const Yaml keys = Assignment::read_keys(path_of_entry(entry, course_file));
    return keys.is_map() && keys["teams"].is_text();
  });
  return defaults;
}

std::vector<ListedAssignment> assignments_of_course(const fs::path& course_file) {
  const TermRules rules = TermRules::load(course_file);
  const CourseDefaults defaults = defaults_of_course(course_file);
  std::vector<ListedAssignment> listed;
  for (const Yaml& entry : rules.file["assignments"].items()) {
    const fs::path own = path_of_entry(entry, course_file);
    listed.push_back({Assignment::id_at(own), own, course_file.stem(), rules.name, defaults, course_file});
  }
  return listed;
}

bool is_course_file(const fs::path& path) {
  const Yaml file = Assignment::read_keys(path);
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
