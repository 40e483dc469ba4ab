#pragma once

#include <functional>
#include "base/formats/timestamp.h"
#include "judging/result.h"
#include "points/points.h"
#include "points/ranking.h"
#include "problem/problem.h"

namespace judge {

struct AssignedProblem {
  Problem problem;
  double points = 100;
  bool states_points = false;
  Strings files;  // Globs. Empty: the problem's id, loosely matched.
  fs::path path;  // Of its folder or zip.
};

struct RubricEntry {
  std::string text;
  double points = 0;
};

// Something that a person marks.
struct MarkedItem {
  std::string name;
  double points = 0;
  std::vector<RubricEntry> rubric;
};

// An entry of `assign`, `adjust` or `extensions`: the teacher's word on one student.
struct Decision {
  Place place;
  std::string student;
  std::optional<std::size_t> problem;
  std::string file;
  std::optional<double> points;  // An entry of `adjust` has one of these three.
  std::optional<double> added;
  std::optional<std::int64_t> days_late;
  std::string reason;   // For the teacher,
  std::string comment;  // and for the student.
  Timestamp due;
};

// What only `judge serve` acts on.
struct OnlineRules {
  std::optional<Timestamp> opens;
  std::optional<std::int64_t> most_submissions;  // Of one student, to one problem.
  std::optional<std::int64_t> most_per_hour;
  Counts counts = Counts::latest;
  std::optional<Feedback> feedback_after_due;
  bool feedback_waits = true;                    // For the last student whose time is still running.
  std::optional<std::chrono::seconds> duration;  // Of each student's own time.
  bool holds_marks = false;                      // Until a teacher publishes.
  bool holds_results = false;
  std::optional<ScoreboardRules> scoreboard;
  bool shows_hints = true;
};

struct TeamRules {
  bool is_by_roster = false;
  std::size_t size = 1;  // The most that students may form.

  explicit operator bool() const { return is_by_roster || size > 1; }
};

// What one student is granted for a whole course.
struct Accommodation {
  double time = 1;           // A factor of each `duration`.
  std::chrono::days days{};  // Added to every other deadline.

  friend bool operator==(const Accommodation&, const Accommodation&) = default;
};

// What an assignment takes from its course, unless it has its own.
struct CourseDefaults {
  fs::path roster;
  std::string timezone;
  std::int64_t slip_days = 0;
  std::map<std::string, Accommodation> accommodations;  // By student.

  bool has_roster_teams = false;  // Some assignment of the course says "teams: roster".

  friend bool operator==(const CourseDefaults&, const CourseDefaults&) = default;
};

// Where a problem is to be read, in place of the path that names it.
using ProblemLocator = std::function<fs::path(const fs::path&)>;

fs::path existing_path(const Yaml& value, const fs::path& folder);
std::string read_timezone(const Yaml& value);

struct Assignment {
  // From an assignment file, or from a problem as an assignment of its own.
  static Assignment load(const fs::path& path, const CourseDefaults& defaults = {},
                         const ProblemLocator& locate = std::identity());
  // The same for a draft, which may have no problems yet.
  static Assignment load_draft(const fs::path& path, const CourseDefaults& defaults,
                               const ProblemLocator& locate = std::identity());
  // Its name in a server's routes and data: its `id`, its file's name without the extension, or its problem folder's.
  static std::string id_at(const fs::path& path);
  static bool is_assignment_file(const fs::path& path);
  // Absent for a problem.
  static Yaml read_keys(const fs::path& path);

  [[nodiscard]] double total_points() const;
  [[nodiscard]] Strings problem_ids() const;
  // Whether lateness can cost anything.
  [[nodiscard]] bool punishes_lateness() const { return share_per_day > 0 || share_per_hour > 0 || most_days; }
  // When its deadline ends, for putting a course's assignments in order. Without one it is the last.
  [[nodiscard]] std::chrono::seconds deadline_in_utc() const {
    return due ? utc_of(*due, timezone) + due->span : std::chrono::seconds::max();
  }

  Yaml file;
  std::string id;
  std::string name;
  std::vector<AssignedProblem> problems;
  fs::path roster;  // Empty if there is none.
  std::vector<MarkedItem> items;
  fs::path marks;  // Empty if there is no sheet yet.
  bool comments = false;
  bool overwrites = false;  // The upload may lower any grade that the platform has.
  std::string column;
  std::string locale;
  std::string encoding;
  Strings ignored;  // Globs.
  std::string timezone;
  std::optional<Timestamp> due;
  double share_per_day = 0;
  double share_per_hour = 0;
  std::chrono::seconds grace{};
  std::optional<std::int64_t> most_days;
  bool takes_slip_days = false;
  CourseDefaults course;
  std::map<std::string, std::int64_t> slip_days_spent;  // By student, on earlier assignments, if a course is graded.
  TeamRules teams;
  Scoring scoring = Scoring::tests;
  Feedback feedback = Feedback::counterexample;
  std::vector<Decision> extensions;
  std::vector<Decision> placements;
  std::vector<Decision> adjustments;
  OnlineRules online;
  std::vector<fs::path> earlier_terms;  // Folders of work to compare with.
};

}  // namespace judge
