#pragma once

#include "base/os/memo.h"
#include "base/store/cache.h"
#include "course/store/server_folder.h"

namespace judge {

// A copy of a problem's folder or zip in the data folder, named by its hash. It is never changed.
struct Package {
  Digest digest;
  fs::path path;                // It ends in the problem's own name.
  std::vector<fs::path> files;  // Named from its parent. Only `Packages` lists them.
};

// A package is kept while a pointer to it lives, or an assignment was last served with it. Any thread may use this.
class Packages {
 public:
  Packages(const ServerFolder& folder, Cache& cache) : folder_(folder), cache_(cache) {}

  // Throws InputError if the files change while they are copied.
  std::shared_ptr<const Package> snapshot(const fs::path& problem);
  // Null if the assignment was never served with a problem of this name.
  std::shared_ptr<const Package> last_served(Database& database, const std::string& assignment,
                                             const std::string& name);
  void prune(Database& database);

 private:
  Digest digest_of_tree(const fs::path& problem);
  std::shared_ptr<const Package> held(const Digest& digest, const std::string& name);

  const ServerFolder& folder_;
  Cache& cache_;
  std::mutex mutex_;
  std::map<Digest, std::weak_ptr<const Package>> in_use_;
};

// As it is recorded; its files are not checked.
std::optional<Package> last_served_package(Database& database, const ServerFolder& folder,
                                           const std::string& assignment, const std::string& name);

// The course that an assignment was last served in, and what it took from that course's file.
struct ServedUnder {
  std::string course;
  bool took_roster = false;
  bool took_timezone = false;
  bool took_term_rules = false;  // Slip days or accommodations.
};
ServedUnder served_under(Database& database, const std::string& assignment);

// Call these while writing.
void note_served_under(Database& database, const std::string& assignment, const ServedUnder& under);
void note_served(Database& database, const std::string& assignment, const Package& package);
void forget_served(Database& database, const std::string& assignment);

// What `after` has lost that a copy which is half done would lose: all secret tests, or the settings. Empty if neither.
std::string loss_between(const Package& before, const Package& after);

}  // namespace judge
