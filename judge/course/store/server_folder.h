#pragma once

#include <set>
#include "base/store/store.h"
#include "course/store/database.h"

namespace judge {

// The folder of `--data`. Its database holds all that must not be lost. Beside that lies a store of the tests' runs, as
// in a results folder, so that a regrade runs only what has changed, and the snapshots of the problems.
class ServerFolder {
 public:
  static bool is_one(const fs::path& path);

  // Makes it, or takes it if it is empty or ours, and brings it to today's schema. Throws InputError for any other.
  explicit ServerFolder(fs::path path);

  // For as long as this lives. Throws InputError if another server has it.
  void lock_for_serving();
  [[nodiscard]] Database connect() const;
  [[nodiscard]] Store runs() const { return Store(path_ / "runs"); }
  [[nodiscard]] fs::path packages() const { return full_path(path_) / "packages"; }
  // Those that are set up in the browser; see course/hosted/.
  [[nodiscard]] fs::path courses() const { return full_path(path_) / "courses"; }
  // Held while those are changed or copied, by any thread or process.
  [[nodiscard]] Fd lock_courses() const;
  // Does nothing while a backup is being made.
  void prune_packages(const std::set<Digest>& needed) const;

  // Copies it as it is at one moment, into a folder that does not exist yet. A server may be running.
  void back_up(const fs::path& to) const;

 private:
  [[nodiscard]] Fd lock_packages(int how) const;

  fs::path path_;
  Fd lock_;
};

// Empty if it was never set.
std::string setting(Database& database, std::string_view name);
void set_setting(Database& database, std::string_view name, std::string_view value);

// A file, or the list of a folder's entries.
void sync_to_disk(const fs::path& path);

}  // namespace judge
