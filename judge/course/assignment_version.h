#pragma once

#include "course/served_problems.h"
#include "course/stored_book.h"
#include "gradebook/mistakes.h"

namespace judge {

// One student's row of the gradebook, without its results.
struct StudentStanding {
  struct Cell {
    std::optional<double> points;
    Strings remarks;
    std::vector<PointsStep> steps;
  };

  StudentRecord record;
  std::vector<ListedStudent::Doubt> doubts;  // That it was worked out with.
  std::vector<Cell> cells;                   // For each column.
  std::optional<double> total;
  std::string notes;
  std::vector<Attention> attention;
  bool is_left_out_of_upload = false;
  std::size_t failing_solutions = 0;             // How many problems' own solutions were known to fail.
  std::vector<std::optional<Mistake>> mistakes;  // For each problem.

  // They have work, and an item lacks its mark or a mark no longer fits. With no items: nobody has finished with them.
  [[nodiscard]] bool needs_marking() const;
  [[nodiscard]] std::int64_t slip_days_left() const { return record.work.slip_days - record.slip_days_spent; }
};

class AssignmentVersion;
// The assignment of the same course whose deadline comes just before this one's; null if there is none.
using DueBefore = std::function<std::shared_ptr<AssignmentVersion>(const AssignmentVersion&)>;

// An assignment as its files were at one time, ready to be judged whatever becomes of them. Any thread may use it.
class AssignmentVersion {
 public:
  // Throws InputError for a mistake in the roster or the marks.
  AssignmentVersion(std::shared_ptr<ServedProblems> ready, const std::string& course, Isolation isolation,
                    Database& database, DueBefore due_before);
  AssignmentVersion(AssignmentVersion&&) = delete;

  [[nodiscard]] std::optional<std::size_t> problem_called(std::string_view id) const;
  // It is worked out again only once the student's revision has moved.
  std::shared_ptr<const StudentStanding> standing(Database& database, const ListedStudent& member);
  StudentStanding work_out_standing(Database& database, ListedStudent member, Withheld hidden = {});
  // Whether work from any student could still earn points.
  bool is_anyones_time_running(Database& database, Moment now);
  // With the stored results, and their points.
  enum class Sources { left_out, included };
  Gradebook book(Database& database, std::span<const StudentRecord> records, Sources sources);
  Gradebook whole_book(Database& database, Sources sources);
  [[nodiscard]] bool is_stale(const ProblemRecord& record, std::size_t problem) const;
  [[nodiscard]] Strings notices() const;  // For the staff.
  // A message with the teacher's own paths in place of the snapshots'.
  [[nodiscard]] std::string with_live_paths(std::string text) const;

  const std::shared_ptr<ServedProblems> served;
  const Assignment& assignment = served->assignment;
  Grader& grader = served->grader;
  const std::vector<ServedProblem>& problems = served->problems;
  const ClassList list;

 private:
  std::int64_t slip_days_before(Database& database, const ListedStudent& member);

  const Isolation isolation_;
  const DueBefore due_before_;
  std::tuple<std::chrono::seconds, std::int64_t, bool>
      running_;  // When that was last asked, the last change, and the answer.
  Strings notices_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const StudentStanding>> standings_;  // By login.
};

}  // namespace judge
