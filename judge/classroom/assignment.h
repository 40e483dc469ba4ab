#pragma once

#include "base/timestamp.h"
#include "classroom/roster.h"
#include "judging/result.h"
#include "problem/problem.h"

namespace judge {

struct AssignedProblem {
  Problem problem;
  double points = 100;
  Strings files;  // Globs. Empty: the problem's id, loosely matched.
};

// An entry of `assign`, `adjust` or `extensions`: the teacher's word on one student.
struct Decision {
  std::string place;
  std::string student;
  std::optional<std::size_t> problem;
  std::string file;
  std::optional<double> points;
  std::int64_t days_late = 0;  // Applies if there are no points.
  std::string reason;
  Timestamp due;
};

struct Assignment {
  // From an assignment file, or from a problem as an assignment of its own.
  static Assignment load(const fs::path& path);
  static bool is_assignment_file(const fs::path& path);

  [[nodiscard]] double total_points() const;

  Yaml file;
  std::string name;
  std::vector<AssignedProblem> problems;
  std::optional<Roster> roster;
  std::string column;
  std::string timezone;
  std::optional<Timestamp> due;
  double share_per_day = 0;
  std::optional<std::int64_t> most_days;
  Scoring scoring = Scoring::tests;
  Feedback feedback = Feedback::counterexample;
  std::vector<Decision> extensions;
  std::vector<Decision> placements;
  std::vector<Decision> adjustments;
};

}  // namespace judge
