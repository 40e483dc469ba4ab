#pragma once

#include "course/calendar.h"
#include "course/class_list.h"
#include "course/store/changes.h"
#include "course/store/submissions.h"

namespace judge {

// One student's submissions to one problem, as far as they decide anything.
struct ProblemRecord {
  std::optional<StoredSubmission> counted;
  std::int64_t used = 0;         // Of those that they are allowed.
  std::set<Digest> versions;     // Of the problem, on which they were graded.
  std::optional<double> points;  // From the staff, in place of the judge's.
  bool has_later_too_late = false;
  bool may_rise = false;  // A submission that has no grade yet could earn more.
  SubmissionId first = 0;
  SubmissionId newest = 0;
};

// What a teacher has not published yet.
struct Withheld {
  static Withheld of(Database& database, const Assignment& assignment);

  bool marks = false;
  bool results = false;

  explicit operator bool() const { return marks || results; }
};

// One student in one assignment. What the staff have entered on the pages outranks the assignment's file.
struct StudentRecord {
  Person person;
  StudentWork work;  // With no problem's work filled in.
  std::vector<ProblemRecord> problems;
  StandingChanges decisions;
  HandMarks marks_in_file;
  std::vector<Person> teammates;
  std::chrono::seconds duration{};  // Their own, in a timed assignment,
  bool has_started = true;          // and whether it has begun.
  std::int64_t slip_days_spent = 0;

  [[nodiscard]] Calendar calendar(const Assignment& assignment) const { return {assignment, work.due, work.slip_days}; }
  [[nodiscard]] bool has_work() const { return std::ranges::any_of(problems, &ProblemRecord::newest); }
  [[nodiscard]] SubmissionId newest() const { return std::ranges::max(problems, {}, &ProblemRecord::newest).newest; }
  // The stored ones, with the student.
  [[nodiscard]] std::set<PersonId> team() const;
  // Their own and their team's, the latest first.
  [[nodiscard]] StoredSubmissions attempts(Database& database, const Assignment& assignment, std::size_t problem) const;

  // Whether the code that this was given for is no longer the code that counts.
  [[nodiscard]] bool is_for_replaced_code(const Change& decision, const Assignment& assignment) const;
};

// Scores to use in place of the stored ones; nothing for a JE.
using Scores = std::map<SubmissionId, std::optional<double>>;

// With `hidden`, it is as if those marks had not been given, and those results had not come.
StudentRecord record_of(Database& database, const ClassList& list, ListedStudent member, const Scores& scores = {},
                        Withheld hidden = {});

// What a submission earns by itself, after lateness.
std::optional<double> points_by_itself(const StoredSubmission& attempt, const StudentRecord& record,
                                       const Assignment& assignment, std::size_t problem);

}  // namespace judge
