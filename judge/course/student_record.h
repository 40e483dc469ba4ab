#pragma once

#include "course/calendar.h"
#include "course/class_list.h"
#include "course/store/submissions.h"

namespace judge {

// One student's submissions to one problem, as far as they decide anything.
struct ProblemRecord {
  std::optional<StoredSubmission> counted;
  std::int64_t used = 0;         // Of those that they are allowed.
  std::set<Digest> versions;     // Of the problem, on which they were graded.
  std::optional<double> points;  // From the staff, in place of the judge's.
  Moment points_given;
  Moment last_arrived;
  bool has_later_too_late = false;

  [[nodiscard]] bool has_work_after_points() const { return points && last_arrived.utc > points_given.utc; }
};

// One student in one assignment. What the staff have entered on the pages outranks the assignment's file.
struct StudentRecord {
  Person person;
  StudentWork work;  // With no problem's work filled in.
  std::vector<ProblemRecord> problems;
};

// Scores to use in place of the stored ones; nothing for a JE.
using Scores = std::map<SubmissionId, std::optional<double>>;

StudentRecord record_of(Database& database, const ClassList& list, Member member, const Scores& scores = {});

}  // namespace judge
