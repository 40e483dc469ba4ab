#include "course/served_courses.h"

#include "base/log.h"
#include "course/hosted/hosted_course.h"
#include "course/roster_import.h"
#include "course/store/enrolments.h"

namespace judge {
namespace {

ServerFolder locked_folder(const fs::path& data, const Strings& paths) {
  const fs::path real = fs::weakly_canonical(full_path(data));
  for (const fs::path& shown : system_folders()) {
    if (is_within(real, shown))
      throw InputError(data, {"submitted programs can read all that is in {}", shown.string()},
                       "give --data a folder elsewhere, such as /var/lib/judge");
  }
  for (const ListedAssignment& listed : assignments_at(paths)) {
    for (const AssignedProblem& assigned : Assignment::load(listed.path, listed.defaults).problems) {
      if (is_within(real, fs::weakly_canonical(assigned.path)))
        throw InputError(data, {"it lies in the problem {}", assigned.problem.id}, "give --data a folder elsewhere");
    }
  }
  ServerFolder folder(data);
  folder.lock_for_serving();
  return folder;
}

// Each job takes one of the engine's threads. One more reads an edit, and one checks the teacher's solutions.
EngineOptions for_serving(EngineOptions options) {
  options.jobs += 2;
  return options;
}

}  // namespace

ServedCourses::ServedCourses(const Strings& paths, const fs::path& data, const EngineOptions& options)
    : folder(locked_folder(data, paths)), engine(for_serving(options)), paths_(paths) {
  list_assignments();
  tidy_up();
  std::set<std::string> unserved;
  for (const auto& [assignment, problem] : problems_with_work(database())) {
    if (find(assignment) == nullptr && unserved.insert(assignment).second)
      log_warning(
          fmt::format(R"({} has work for "{}", which is not being served; if its file was renamed, give it that "id")",
                      data.string(), assignment));
  }
}

Database& ServedCourses::database() const {
  thread_local Database own = folder.connect();
  return own;
}

std::vector<std::shared_ptr<ServedAssignment>> ServedCourses::assignments() const {
  const std::scoped_lock lock(mutex_);
  return assignments_;
}

std::shared_ptr<ServedAssignment> ServedCourses::find(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(assignments_, [&](const auto& served) { return served->id == id; });
  return found == assignments_.end() ? nullptr : *found;
}

bool ServedCourses::has_roster() const {
  return std::ranges::any_of(assignments(),
                             [](const auto& served) { return served->current()->list.roster() != nullptr; });
}

std::string ServedCourses::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

// Of two with one deadline, the one that the course lists first is the earlier.
std::shared_ptr<AssignmentVersion> ServedCourses::due_before(const AssignmentVersion& version) const {
  std::vector<std::shared_ptr<AssignmentVersion>> own;
  for (const auto& served : assignments_of(version.list.course)) own.push_back(served->current());
  std::ranges::stable_sort(own, {}, [](const auto& one) { return one->assignment.deadline_in_utc(); });
  const auto found = std::ranges::find_if(own, [&](const auto& one) { return one->list.id == version.list.id; });
  return found == own.begin() || found == own.end() ? nullptr : found[-1];
}

std::vector<std::shared_ptr<ServedAssignment>> ServedCourses::assignments_of(const std::string& course) const {
  std::vector<std::shared_ptr<ServedAssignment>> own = assignments();
  std::erase_if(own, [&](const auto& served) { return served->listed.course != course; });
  return own;
}

std::string ServedCourses::trouble_of_hosted(const std::string& course) const {
  const std::scoped_lock lock(mutex_);
  return hosted_troubles_.contains(course) ? hosted_troubles_.at(course) : "";
}

std::shared_ptr<ServedAssignment> ServedCourses::served_for(const ListedAssignment& listed) {
  std::shared_ptr<ServedAssignment> served = find(listed.id);
  if (served && served->listed == listed) return served;
  served = std::make_shared<ServedAssignment>(engine, packages, listed, folder.runs(), database(),
                                              std::bind_front(&ServedCourses::due_before, this));
  database().write([&] { enrol_administrators(database(), listed.course); });
  return served;
}

// A mistake in one of them holds up no other course.
void ServedCourses::list_hosted(std::vector<std::shared_ptr<ServedAssignment>>& listing,
                                std::map<std::string, std::string>& troubles) {
  for (const HostedCourse& course : HostedCourse::all_in(folder)) {
    std::vector<std::shared_ptr<ServedAssignment>> own;
    try {
      for (const ListedAssignment& listed : assignments_of_course(course.file())) own.push_back(served_for(listed));
    } catch (const Error& error) {
      troubles[course.id] = course.tidy(error.what());
      own = assignments_of(course.id);
    }
    append(listing, own);
  }
}

bool ServedCourses::list_assignments() {
  std::vector<std::shared_ptr<ServedAssignment>> listing;
  const std::vector<HostedCourse> hosted = HostedCourse::all_in(folder);
  for (const ListedAssignment& listed : assignments_at(paths_)) {
    for (const HostedCourse& course : hosted) {
      if (course.id == listed.course || fs::exists(course.folder / entry_path_for(listed.id)))
        throw InputError(listed.path, {R"(the course "{}" of the data folder has its name or its course's)", course.id},
                         R"(rename the file, or give it another "id")");
    }
    listing.push_back(served_for(listed));
  }
  std::map<std::string, std::string> troubles;
  list_hosted(listing, troubles);
  const std::scoped_lock lock(mutex_);
  hosted_troubles_ = std::move(troubles);
  std::swap(assignments_, listing);
  return assignments_ != listing;
}

bool ServedCourses::follow_listing(bool is_urgent) {
  const std::scoped_lock listing(listing_);
  const auto start = std::chrono::steady_clock::now();
  if (start < retry_at_ && !is_urgent) return false;
  std::string error;
  bool has_changed = false;
  try {
    has_changed = list_assignments();
  } catch (const std::runtime_error& mistake) {
    error = mistake.what();
    retry_at_ = start + (std::chrono::steady_clock::now() - start) * 20;
  }
  // A mistake in an assignment that is served already is that one's to show.
  const auto shows_it = [&](const auto& served) { return served->trouble() == error; };
  if (std::ranges::any_of(assignments(), shows_it)) error.clear();
  const std::scoped_lock lock(mutex_);
  if (!error.empty() && error != trouble_) log_warning(error);
  trouble_ = error;
  return has_changed;
}

void ServedCourses::tidy_up() {
  const std::scoped_lock listing(listing_);
  std::vector<std::shared_ptr<AssignmentVersion>> versions;
  for (const auto& served : assignments()) versions.push_back(served->current());
  if (!std::ranges::equal(versions, imported_, {}, {}, [](const auto& version) { return version.lock(); })) {
    std::map<std::string, std::vector<const ClassList*>> lists;
    for (const auto& version : versions) lists[version->list.course].push_back(&version->list);
    for (const auto& [course, own] : lists) import_rosters(database(), course, own);
    imported_.assign(versions.begin(), versions.end());
  }
  packages.prune(database());
}

}  // namespace judge
