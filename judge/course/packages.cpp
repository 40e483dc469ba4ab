#include "course/packages.h"

#include "problem/problem.h"

namespace judge {
namespace {

// Named from the problem's parent. Hidden files count only at the top, where DOMjudge keeps its time limit.
std::vector<fs::path> files_of_problem(const fs::path& problem) {
  if (!fs::is_directory(problem)) return {problem.filename()};
  std::vector<fs::path> files = files_below(problem);
  if (fs::exists(problem / ".timelimit")) files.emplace_back(".timelimit");
  std::erase_if(files, [&](const fs::path& file) { return !fs::is_regular_file(problem / file); });
  for (fs::path& file : files) file = problem.filename() / file;
  return files;
}

bool has_secret_tests(const Problem& problem) {
  return problem.autograder || !problem.unit_tests.empty() || !std::ranges::all_of(problem.tests, &Test::is_sample);
}

}  // namespace

Digest Packages::digest_of_tree(const fs::path& problem) {
  Hasher hasher;
  for (const fs::path& file : files_of_problem(problem)) {
    const fs::path path = problem.parent_path() / file;
    hasher.add(file.native()).add(cache_.file_digest(path)).add(fs::status(path).permissions() & fs::perms::owner_exec);
  }
  return hasher.digest();
}

std::shared_ptr<const Package> Packages::held(const Digest& digest, const std::string& name) {
  std::shared_ptr<const Package> package = in_use_[digest].lock();
  if (package) return package;
  // A crash may have come before all of a copy was on disk.
  const fs::path path = folder_.packages() / digest / name;
  if (!fs::exists(path) || digest_of_tree(path) != digest) return nullptr;
  in_use_[digest] = package = std::make_shared<const Package>(Package{digest, path, files_of_problem(path)});
  return package;
}

std::shared_ptr<const Package> Packages::snapshot(const fs::path& problem) {
  const fs::path live = full_path(problem);
  const Digest digest = digest_of_tree(live);
  const std::scoped_lock lock(mutex_);
  if (std::shared_ptr<const Package> known = held(digest, live.filename())) return known;
  const fs::path unfinished = folder_.packages() / ".unfinished";
  fs::remove_all(unfinished);
  make_folders(unfinished / (fs::is_directory(live) ? live.filename() : ""));
  for (const fs::path& file : files_of_problem(live)) {
    make_folders((unfinished / file).parent_path());
    fs::copy_file(live.parent_path() / file, unfinished / file);
  }
  fs::remove_all(folder_.packages() / digest);
  fs::rename(unfinished, folder_.packages() / digest);
  std::shared_ptr<const Package> made = held(digest, live.filename());
  if (!made) throw InputError(problem, "it changed while it was being read", "wait a moment");
  return made;
}

std::shared_ptr<const Package> Packages::last_served(Database& database, const std::string& assignment,
                                                     const std::string& name) {
  const std::optional<Package> last = last_served_package(database, folder_, assignment, name);
  const std::scoped_lock lock(mutex_);
  return last ? held(last->digest, name) : nullptr;
}

void Packages::prune(Database& database) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
  std::set<Digest> needed;
  for (const auto& [digest, package] : in_use_) needed.insert(digest);
  for (Query rows = database.query("SELECT package FROM served_packages"); rows.next();) needed.insert(rows.text(0));
  folder_.prune_packages(needed);
}

std::optional<Package> last_served_package(Database& database, const ServerFolder& folder,
                                           const std::string& assignment, const std::string& name) {
  Query rows =
      database.query("SELECT package FROM served_packages WHERE assignment = ? AND problem = ?", assignment, name);
  if (!rows.next()) return std::nullopt;
  return Package{rows.text(0), folder.packages() / rows.text(0) / name};
}

ServedUnder served_under(Database& database, const std::string& assignment) {
  Query rows = database.query(
      "SELECT course, took_roster, took_timezone, took_term_rules FROM assignments WHERE id = ?", assignment);
  return rows.next() ? ServedUnder{rows.text(0), rows.integer(1) != 0, rows.integer(2) != 0, rows.integer(3) != 0}
                     : ServedUnder{};
}

void note_served_under(Database& database, const std::string& assignment, const ServedUnder& under) {
  database.run("REPLACE INTO assignments VALUES (?, ?, ?, ?, ?)", assignment, under.course, under.took_roster,
               under.took_timezone, under.took_term_rules);
}

void note_served(Database& database, const std::string& assignment, const Package& package) {
  database.run("REPLACE INTO served_packages VALUES (?, ?, ?)", assignment, package.path.filename().native(),
               package.digest);
}

void forget_served(Database& database, const std::string& assignment) {
  database.run("DELETE FROM served_packages WHERE assignment = ?", assignment);
}

std::string loss_between(const Package& before, const Package& after) {
  std::optional<Problem> old;
  std::optional<Problem> now;
  try {
    old.emplace(load_problem(before.path));
    now.emplace(load_problem(after.path));
  } catch (const InputError&) {
    return {};  // Loading the assignment reports it, if it is the new one's.
  }
  const auto has_settings = [](const fs::path& file) { return fs::exists(file) && !trim(read_file(file)).empty(); };
  for (const char* name : {"problem.yaml", "judge.yaml"}) {
    if (has_settings(old->folder / name) && !has_settings(now->folder / name))
      return fmt::format("its settings in {}", name);
  }
  return has_secret_tests(*old) && !has_secret_tests(*now) ? "all its secret tests" : "";
}

}  // namespace judge
