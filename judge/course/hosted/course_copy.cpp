#include "course/hosted/course_copy.h"

#include "course/calendar.h"

namespace judge {
namespace {

Json keys_of_course(const ServedCourses& served, const std::string& course) {
  if (const std::optional<HostedCourse> hosted = HostedCourse::find(served.folder, course)) return hosted->keys();
  const auto own = served.assignments_of(course);
  return own.empty() || course.empty() ? Json::object() : keys_of(Yaml::load(own.front()->listed.course_file));
}

std::string category_in(const ServedAssignment& served) {
  if (served.listed.course.empty()) return "";
  const TermRules rules = TermRules::load(served.listed.course_file);
  const auto place = static_cast<std::size_t>(std::ranges::find(rules.order, served.id) - rules.order.begin());
  return rules.categories.at(rules.category_of.at(place)).name;
}

// Copies its problems into `folder`, and returns its keys, which name them there.
Json keys_with_problems(const AssignmentVersion& version, const fs::path& folder) {
  const Assignment& assignment = version.assignment;
  Json keys = assignment.file ? keys_of(assignment.file) : Json::object();
  keys.update({{"id", assignment.id}, {"name", assignment.name}});
  keys.erase("earlier_terms");
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const Problem& problem = assignment.problems[i].problem;
    copy_folder(problem.folder, folder / "problems" / problem.id);
    Json& entry = keys["problems"][i];
    if (!entry.is_object()) entry = Json::object();
    entry["path"] = "problems/" + problem.id;
  }
  return keys;
}

void bring_file(Json& keys, const char* key, const fs::path& file, const fs::path& folder) {
  if (!keys.contains(key) || file.empty()) return;
  keys[key] = key + file.extension().string();
  publish_copy(folder / keys[key].get<std::string>(), Fd::for_reading(file));
}

std::string origin_setting(const std::string& assignment) { return "origin of " + assignment; }

}  // namespace

void write_course_files(const ServedCourses& served, const std::string& course, const fs::path& to) {
  Json listing = keys_of_course(served, course);
  listing["assignments"] = Json::array();
  for (const std::shared_ptr<ServedAssignment>& one : served.assignments_of(course)) {
    const std::shared_ptr<AssignmentVersion> version = one->current();
    const fs::path file = to / entry_path_for(one->id);
    Json keys = keys_with_problems(*version, file.parent_path());
    bring_file(keys, "roster", version->assignment.roster, file.parent_path());
    bring_file(keys, "marks", version->assignment.marks, file.parent_path());
    bring_file(listing, "roster", one->listed.defaults.roster, to);
    save_keys(file, keys);
    Json& entry = listing["assignments"].emplace_back(Json{{"path", entry_path_for(one->id)}});
    if (listing.contains("categories")) entry["category"] = category_in(*one);
  }
  save_keys(to / ((course.empty() ? "course" : course) + ".yaml"), listing);
}

void copy_to_next_term(const ServedCourses& served, const std::string& course, const HostedCourse& to,
                       std::chrono::days later) {
  Database& database = served.database();
  const Json old = keys_of_course(served, course);
  Json listing = to.keys();
  for (const char* key : {"categories", "slip_days"}) {
    if (old.contains(key)) listing[key] = old[key];
  }
  to.save(database, listing);
  for (const std::shared_ptr<ServedAssignment>& one : served.assignments_of(course)) {
    const std::shared_ptr<AssignmentVersion> version = one->current();
    const Assignment& assignment = version->assignment;
    const Draft draft = Draft::create(to, served.folder, database, assignment.name);
    Json keys = keys_with_problems(*version, draft.folder());
    for (const char* key : {"roster", "marks", "extensions", "assign", "adjust", "column"}) keys.erase(key);
    keys["id"] = draft.id;
    if (assignment.due) keys["due"] = deadline_text(days_after(*assignment.due, later, assignment));
    if (assignment.online.opens) keys["opens"] = days_after(*assignment.online.opens, later, assignment).text();
    save_keys(draft.file(), keys);
    if (listing.contains("categories")) write_file(draft.folder() / "category", category_in(*one));
    database.write([&] { set_setting(database, origin_setting(draft.id), one->id); });
  }
}

std::shared_ptr<ServedAssignment> assignment_or_copy(const ServedCourses& served, const std::string& course,
                                                     const std::string& id) {
  for (const std::shared_ptr<ServedAssignment>& one : served.assignments_of(course)) {
    for (std::string own = one->id; !own.empty(); own = setting(served.database(), origin_setting(own))) {
      if (own == id) return one;
    }
  }
  return nullptr;
}

}  // namespace judge
