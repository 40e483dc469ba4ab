#pragma once

#include "assignment/lateness.h"
#include "intake/problem_matching.h"

namespace judge {

// The work that counts for one student on one problem.
struct CountedWork {
  Source source;
  std::optional<Timestamp> time;
  Lateness lateness;
  Strings notes;
  std::string chosen_file;  // Its lead in the download, unless the teacher assigned it.
  // To raise if it earns nothing, as our choice of files could be the cause: in any case, or only if it did not run.
  std::optional<Attention> if_zero;
  std::optional<Attention> if_broken;
};

struct StudentWork {
  std::string id;
  std::string name;
  const RosterEntry* entry = nullptr;
  std::optional<Timestamp> due;  // Their own.
  Lateness lateness;             // Of their latest attempt, whether or not it counts.
  bool has_attempt = false;
  bool has_left = false;  // A server has their work, but the roster no longer lists them.
  std::vector<std::optional<CountedWork>> problems;
  std::vector<const Decision*> adjustments;
  HandMarks marks;
  std::string feedback_name;  // Their entry in the platform's bulk upload of feedback; empty if they can have none.
  std::string team;           // If its members share that entry.
  std::vector<Attention> attention;  // What is still open. Each item could change their grade.
  std::vector<FileFate> files;
  Strings notices;
  std::int64_t slip_days = 0;  // That they had left before this assignment.
  std::string group;           // See HandedIn.

  // Whether `adjust` gives them their points on the problem, or their days late.
  [[nodiscard]] bool has_points_for(std::size_t problem) const;
  [[nodiscard]] bool has_days_for(std::size_t problem) const;
  [[nodiscard]] std::optional<std::int64_t> days_for(std::size_t problem) const;
  // The problems on which they have neither work nor points.
  [[nodiscard]] std::vector<std::size_t> lacking() const;
};

// For each problem, the latest attempt counts, unless it came past the last day and an earlier one did not.
StudentWork select_work(const HandedIn& handed, const Assignment& assignment, const ProblemQueries& queries);

}  // namespace judge
