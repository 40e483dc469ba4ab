#include "course/served_assignment.h"

#include "base/log.h"

namespace judge {
namespace {

Digest signature_or_error(const fs::path& path) {
  try {
    return tree_signature(path);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

// Returns whether any has changed.
bool update_signatures(std::map<fs::path, Digest>& signatures) {
  bool has_changed = false;
  for (auto& [path, signature] : signatures) {
    const Digest now = signature_or_error(path);
    has_changed |= std::exchange(signature, now) != now;
  }
  return has_changed;
}

std::string with_paths_replaced(std::string text, const std::map<fs::path, fs::path>& paths) {
  for (const auto& [from, to] : paths) text = replace_all(text, from.native(), to.native());
  return text;
}

}  // namespace

ServedAssignment::ServedAssignment(Engine& engine, Packages& packages, ListedAssignment entry, Store runs,
                                   Database& database, DueBefore due_before)
    : listed(std::move(entry)),
      engine_(engine),
      packages_(packages),
      runs_(std::move(runs)),
      due_before_(std::move(due_before)) {
  try {
    load(database, true, false);
  } catch (const InputError& error) {
    throw InputError(nowhere, {"{}", with_paths_replaced(error.what(), live_paths_)});
  }
  if (!trouble_.empty()) log_warning(fmt::format("{}: {}", id, trouble_));
  for (const std::string& notice : current_->notices())
    log_warning(notice.starts_with(id + ": ") ? notice : fmt::format("{}: {}", id, notice));
}

std::shared_ptr<AssignmentVersion> ServedAssignment::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

std::string ServedAssignment::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

std::vector<ServedAssignment::Held> ServedAssignment::held() const {
  const std::scoped_lock lock(mutex_);
  return held_;
}

std::shared_ptr<ServedProblems> ServedAssignment::read_problems(Database& database) {
  std::vector<std::shared_ptr<const Package>> snapshots;
  std::vector<Held> waiting;
  live_paths_.clear();
  problem_files_[listed.path] = signature_or_error(listed.path);
  Assignment assignment = Assignment::load(listed.path, listed.defaults, [&](const fs::path& live) {
    problem_files_[live] = signature_or_error(live);
    std::shared_ptr<const Package> package = packages_.snapshot(live);
    const std::shared_ptr<const Package> last = packages_.last_served(database, id, package->path.filename());
    if (const std::string loss = last && last != package ? loss_between(*last, *package) : ""; !loss.empty()) {
      waiting.push_back({std::exchange(package, last), fmt::format("{} has lost {}", live.string(), loss)});
      if (std::ranges::count(held(), waiting.back().reason, &Held::reason) == 0)
        log_warning(fmt::format("{}: {}, so its last version stays in service until a teacher accepts that", id,
                                waiting.back().reason));
    }
    live_paths_[package->path] = live;
    return snapshots.emplace_back(package)->path;
  });
  if (assignment.id != id) throw InputError(listed.path, {R"(its id is now "{}")", assignment.id}, "wait a moment");
  auto made = std::make_shared<ServedProblems>(engine_, std::move(assignment), std::move(snapshots),
                                               Reuse{.kept = runs_}, &database);
  const std::scoped_lock lock(mutex_);
  held_ = std::move(waiting);
  return made;
}

bool ServedAssignment::load(Database& database, bool is_edited, bool keeps_problems) {
  const std::shared_ptr<AssignmentVersion> before = current();
  const std::shared_ptr<ServedProblems> problems = keeps_problems ? before->served : read_problems(database);
  class_files_.clear();
  for (const fs::path& path : {problems->assignment.roster, problems->assignment.marks})
    class_files_[path] = signature_or_error(path);
  auto made =
      std::make_shared<AssignmentVersion>(problems, listed.course, engine_.sandbox.isolation(), database, due_before_);
  const std::size_t faults = problems->faults.size();
  const bool is_taken = !before || faults == 0 || faults < before->served->faults.size() + (is_edited ? 1 : 0);
  if (is_taken && !keeps_problems) {
    database.write([&] {
      const Yaml& file = problems->assignment.file;
      note_served_under(database, id,
                        {listed.course, !listed.defaults.roster.empty() && !file["roster"],
                         !listed.defaults.timezone.empty() && !file["timezone"],
                         listed.defaults.slip_days > 0 || !listed.defaults.accommodations.empty()});
      forget_served(database, id);
      for (const auto& package : problems->packages) note_served(database, id, *package);
    });
  }
  const std::scoped_lock lock(mutex_);
  trouble_ = made->with_live_paths(join(problems->faults, "\n"));
  if (is_taken) std::swap(current_, made);
  return is_taken;
}

bool ServedAssignment::refresh(Database& database, Reload when) {
  const std::scoped_lock loading(loading_);
  const auto start = std::chrono::steady_clock::now();
  const std::string before = trouble();
  const bool retries = when == Reload::also_to_retry && !before.empty() && start > retry_at_;
  const bool is_damaged = current()->served->is_damaged() && (before.empty() || start > retry_at_);
  const bool are_problems_edited = update_signatures(problem_files_) || is_damaged || when == Reload::anyway;
  const bool is_edited = update_signatures(class_files_) || are_problems_edited;
  if (!is_edited && !retries) return false;
  bool is_new = false;
  try {
    is_new = load(database, is_edited, !are_problems_edited && before.empty());
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    trouble_ = with_paths_replaced(error.what(), live_paths_);
  }
  // The cure may lie outside the watched files, as with a full disk. Trying again takes a small share of the time.
  const auto end = std::chrono::steady_clock::now();
  retry_at_ = end + 2s + (end - start) * 20;
  if (const std::string after = trouble(); after != before && !after.empty())
    log_warning(fmt::format("{}{}: {}", id, is_new ? "" : " stays as it was", after));
  if (is_new) log_detail(id + " was read again");
  return is_new;
}

}  // namespace judge
