#pragma once

#include "course/served_assignment.h"

namespace judge {

// What one server serves, and where it keeps what comes in. A process has one. Any thread may use it.
class ServedCourses {
 public:
  // `paths` are those of the command line. Throws InputError for a mistake in the files, or if a submitted program
  // could read the data.
  ServedCourses(const Strings& paths, const fs::path& data, const EngineOptions& options);

  // The calling thread's own connection.
  [[nodiscard]] Database& database() const;
  [[nodiscard]] std::vector<std::shared_ptr<ServedAssignment>> assignments() const;
  // Null if it is not served.
  [[nodiscard]] std::shared_ptr<ServedAssignment> find(std::string_view id) const;
  [[nodiscard]] std::vector<std::shared_ptr<ServedAssignment>> assignments_of(const std::string& course) const;
  [[nodiscard]] std::shared_ptr<AssignmentVersion> due_before(const AssignmentVersion& version) const;
  [[nodiscard]] bool has_roster() const;

  // Takes up the assignments that have come or gone, and returns whether there are any. After a mistake it waits a
  // while, unless it `is_urgent`.
  bool follow_listing(bool is_urgent = false);
  // Imports the rosters that have changed, and prunes the snapshots.
  void tidy_up();
  // What is wrong with a course file, or with an assignment that is new; empty if nothing is.
  [[nodiscard]] std::string trouble() const;
  [[nodiscard]] std::string trouble_of_hosted(const std::string& course) const;

  std::atomic<bool> runs_submissions = true;  // If not, only workers on other machines do.
  ServerFolder folder;
  Engine engine;
  Packages packages{folder, engine.cache};

 private:
  bool list_assignments();
  void list_hosted(std::vector<std::shared_ptr<ServedAssignment>>& listing,
                   std::map<std::string, std::string>& troubles);
  std::shared_ptr<ServedAssignment> served_for(const ListedAssignment& listed);

  const Strings paths_;
  std::mutex listing_;  // For these two.
  std::vector<std::weak_ptr<AssignmentVersion>> imported_;
  std::chrono::steady_clock::time_point retry_at_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<ServedAssignment>> assignments_;
  std::string trouble_;
  std::map<std::string, std::string> hosted_troubles_;  // By course.
};

}  // namespace judge
