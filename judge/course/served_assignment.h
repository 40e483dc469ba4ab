#pragma once

#include "course/assignment_version.h"

namespace judge {

// The assignment files and problem folders that the command line names. A folder of problems stands for each of them.
// Throws InputError if two have one id.
std::vector<fs::path> assignments_at(const Strings& paths);

// An assignment that follows its files. Any thread may use it.
class ServedAssignment {
 public:
  // Throws InputError if it cannot be read at all.
  ServedAssignment(Engine& engine, fs::path path, Store runs, Database& database);

  // The last good one.
  [[nodiscard]] std::shared_ptr<AssignmentVersion> current() const;
  // What is wrong with the files as they are now; empty if nothing is.
  [[nodiscard]] std::string trouble() const;

  enum class Reload { if_edited, also_to_retry };
  // Returns whether there is a new version.
  bool refresh(Database& database, Reload when);

  const std::string id;

 private:
  void watch(const Assignment& assignment);
  [[nodiscard]] Digest signature() const;
  bool load(Database& database, bool is_edited);

  Engine& engine_;
  const fs::path path_;
  const Store runs_;

  std::mutex loading_;  // For these three.
  std::vector<fs::path> watched_;
  Digest seen_;
  std::chrono::steady_clock::time_point retry_at_;

  mutable std::mutex mutex_;
  std::shared_ptr<AssignmentVersion> current_;
  std::string trouble_;
};

}  // namespace judge
