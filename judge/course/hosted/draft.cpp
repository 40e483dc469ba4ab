#include "course/hosted/draft.h"

namespace judge {
namespace {

// Null if the course does not list it.
Json* entry_in(Json& course, const std::string& assignment) {
  for (Json& entry : course["assignments"]) {
    if (entry.is_object() && entry["path"] == entry_path_for(assignment)) return &entry;
  }
  return nullptr;
}

}  // namespace

std::vector<Draft> Draft::all_of(const HostedCourse& course) {
  std::vector<Draft> all;
  for (const fs::path& entry : visible_entries(course.folder / "drafts")) {
    if (const Draft draft{course, entry.filename()}; draft.exists()) all.push_back(draft);
  }
  return all;
}

Draft Draft::create(const HostedCourse& course, const ServerFolder& data, Database& database, const std::string& name) {
  if (trim(name).empty()) throw InputError(nowhere, "the assignment has no name", "give it one");
  const std::vector<HostedCourse> courses = HostedCourse::all_in(data);
  const auto is_taken = [&](const std::string& id) {
    const auto has_it = [&](const HostedCourse& other) {
      return Draft{other, id}.exists() || fs::exists(Draft{other, id}.published());
    };
    return std::ranges::any_of(courses, has_it) ||
           database.number(
               "SELECT 1 FROM assignments WHERE id = ?1 UNION SELECT 1 FROM submissions WHERE assignment = ?1", id) !=
               0;
  };
  const std::string wanted = slug_of(name, "assignment");
  Draft draft{course, wanted};
  for (int number = 2; is_taken(draft.id); ++number) draft.id = fmt::format("{}-{}", wanted, number);
  save_keys(draft.file(), {{"id", draft.id}, {"name", name}, {"problems", Json::array()}});
  return draft;
}

Draft Draft::edit(const HostedCourse& course, const std::string& id) {
  Draft draft{course, id};
  if (draft.exists()) return draft;
  if (!is_slug(id) || !draft.is_published()) throw InputError(nowhere, "the course has no such assignment");
  copy_folder(draft.published(), course.folder / ".staged");
  replace_folder(course.folder / ".staged", draft.folder());
  return draft;
}

bool Draft::is_published() const {
  Json listing = course.keys();
  return entry_in(listing, id) != nullptr;
}

Json Draft::keys() const {
  Json own = keys_of(Assignment::read_keys(file()));
  Json listing = course.keys();
  const Json* entry = entry_in(listing, id);
  const fs::path chosen = folder() / "category";
  own["category"] = fs::exists(chosen) ? read_file(chosen) : (entry == nullptr ? "" : entry->value("category", ""));
  return own;
}

void Draft::save(Json changed) const {
  const std::string category = changed.value("category", "");
  changed.erase("category");
  Json settings = changed;
  settings["problems"] = Json::array();
  const fs::path trial = course.folder / ".trial.yaml";
  save_keys(trial, settings);
  Assignment::load_draft(trial, defaults_of_course(course.file()));
  save_keys(file(), changed);
  if (!category.empty()) publish_file(folder() / "category", category);
}

Strings Draft::problem_ids() const {
  Strings ids;
  const Json own = keys();
  for (const Json& entry : own.at("problems")) ids.push_back(fs::path(entry.at("path").get<std::string>()).filename());
  return ids;
}

std::string Draft::unused_problem_id(const std::string& name) const {
  Strings taken = problem_ids();
  append(taken, {"student", "name", "total", "notes"});  // They are columns of the gradebook.
  const std::string wanted = slug_of(name, "problem");
  std::string problem = wanted;
  for (int number = 2; has(taken, problem); ++number) problem = fmt::format("{}-{}", wanted, number);
  return problem;
}

void Draft::put_problem(const std::string& problem, const fs::path& from) const {
  copy_folder(from, course.folder / ".staged");
  replace_folder(course.folder / ".staged", problem_folder(problem));
  if (has(problem_ids(), problem)) return;
  Json own = keys_of(Assignment::read_keys(file()));
  own["problems"].push_back({{"path", "problems/" + problem}, {"points", "100"}});
  save_keys(file(), own);
}

void Draft::remove_problem(const std::string& problem) const {
  const Strings ids = problem_ids();
  if (!has(ids, problem)) return;
  Json own = keys_of(Assignment::read_keys(file()));
  own["problems"].erase(static_cast<std::size_t>(std::ranges::find(ids, problem) - ids.begin()));
  save_keys(file(), own);
  fs::remove_all(problem_folder(problem));
}

// The draft goes last, so that a crash at any step leaves it to be published again.
void Draft::publish(Database& database) const {
  Json listing = course.keys();
  Json entry{{"path", entry_path_for(id)}};
  if (listing.contains("categories")) {
    entry["category"] = keys().at("category");
    if (!listing["categories"].contains(entry["category"].get<std::string>()))
      throw InputError(nowhere, "the assignment is in none of the course's categories", "choose one, and save");
  }
  copy_folder(folder(), course.folder / ".staged");
  fs::remove(course.folder / ".staged/category");
  replace_folder(course.folder / ".staged", published());
  Json* known = entry_in(listing, id);
  (known != nullptr ? *known : listing["assignments"].emplace_back()) = entry;
  course.save(database, listing);
  discard();
}

void Draft::withdraw(Database& database) const {
  Json listing = course.keys();
  if (const Json* entry = entry_in(listing, id)) {
    Json& all = listing["assignments"];
    all.erase(std::find(all.begin(), all.end(), *entry));
    course.save(database, listing);
  }
}

}  // namespace judge
