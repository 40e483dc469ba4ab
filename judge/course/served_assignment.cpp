#include "course/served_assignment.h"

#include "base/log.h"

namespace judge {

std::vector<fs::path> assignments_at(const Strings& paths) {
  std::map<std::string, fs::path> by_id;
  std::vector<fs::path> all;
  for (const std::string& given : paths) {
    const std::vector<fs::path> found = find_problems(given);
    if (found.empty())
      throw InputError(given, "there is no problem.yaml in it or below it", "give assignment files or problem folders");
    for (const fs::path& path : found) {
      const auto [other, is_new] = by_id.emplace(assignment_id(path), path);
      if (is_new) all.push_back(path);
      if (full_path(other->second) != full_path(path))
        throw InputError(path, {R"(it would be called "{}", as {} is)", other->first, other->second.string()},
                         "rename one of them");
    }
  }
  return all;
}

ServedAssignment::ServedAssignment(Engine& engine, fs::path path, Store runs, Database& database)
    : id(assignment_id(path)), engine_(engine), path_(std::move(path)), runs_(std::move(runs)) {
  load(database, true);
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

void ServedAssignment::watch(const Assignment& assignment) {
  watched_ = {path_, assignment.roster, assignment.marks};
  for (const AssignedProblem& assigned : assignment.problems) {
    if (assigned.path != path_) watched_.push_back(assigned.path);
  }
}

Digest ServedAssignment::signature() const {
  Hasher hasher;
  for (const fs::path& path : watched_) {
    try {
      hasher.add(tree_signature(path));
    } catch (const std::runtime_error& error) {
      hasher.add(error.what());
    }
  }
  return hasher.digest();
}

// The signature is taken before the files are read, so an edit that is under way leads to another reading.
bool ServedAssignment::load(Database& database, bool is_edited) {
  watch(Assignment::load(path_));
  seen_ = signature();
  std::shared_ptr<AssignmentVersion> made = std::make_shared<AssignmentVersion>(engine_, path_, runs_, database);
  const std::scoped_lock lock(mutex_);
  const bool is_taken =
      !current_ || made->faults.size() < current_->faults.size() + (is_edited ? 1 : 0) || made->faults.empty();
  trouble_ = join(made->faults, "\n");
  if (is_taken) std::swap(current_, made);
  return is_taken;
}

bool ServedAssignment::refresh(Database& database, Reload when) {
  const std::scoped_lock loading(loading_);
  const auto start = std::chrono::steady_clock::now();
  const std::string before = trouble();
  const bool retries = when == Reload::also_to_retry && !before.empty() && start > retry_at_;
  const Digest now = signature();
  const bool is_edited = now != seen_;
  if (!is_edited && !retries) return false;
  seen_ = now;
  bool is_new = false;
  try {
    is_new = load(database, is_edited);
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    trouble_ = error.what();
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
