#pragma once

#include "course/assignment_version.h"

namespace judge {

// An assignment that follows its files. Any thread may use it.
class ServedAssignment {
 public:
  // Throws InputError if it cannot be read at all.
  ServedAssignment(Engine& engine, Packages& packages, ListedAssignment entry, Store runs, Database& database,
                   DueBefore due_before);

  // The last good one.
  [[nodiscard]] std::shared_ptr<AssignmentVersion> current() const;
  // What is wrong with the files as they are now; empty if nothing is.
  [[nodiscard]] std::string trouble() const;

  // A new version of a problem that waits for a teacher's word.
  struct Held {
    std::shared_ptr<const Package> package;
    std::string reason;
  };
  [[nodiscard]] std::vector<Held> held() const;

  enum class Reload { if_edited, also_to_retry, anyway };
  // Returns whether there is a new version.
  bool refresh(Database& database, Reload when);

  const ListedAssignment listed;
  const std::string& id = listed.id;

 private:
  using Signatures = std::map<fs::path, Digest>;

  std::shared_ptr<ServedProblems> read_problems(Database& database);
  bool load(Database& database, bool is_edited, bool keeps_problems);

  Engine& engine_;
  Packages& packages_;
  const Store runs_;
  const DueBefore due_before_;

  std::mutex loading_;        // For these four.
  Signatures problem_files_;  // Each is taken before its files are read, so an edit under way leads to another reading.
  Signatures class_files_;    // The roster and the marks.
  std::map<fs::path, fs::path> live_paths_;  // By the snapshots' paths.
  std::chrono::steady_clock::time_point retry_at_;

  mutable std::mutex mutex_;
  std::shared_ptr<AssignmentVersion> current_;
  std::string trouble_;
  std::vector<Held> held_;
};

}  // namespace judge
