#pragma once

#include "course/served_problems.h"
#include "course/stored_book.h"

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
  std::size_t failing_solutions = 0;  // How many problems' own solutions were known to fail.
};

// An assignment as its files were at one time, ready to be judged whatever becomes of them. Any thread may use it.
class AssignmentVersion {
 public:
  // Throws InputError for a mistake in the roster or the marks.
  AssignmentVersion(std::shared_ptr<ServedProblems> ready, const std::string& course, Isolation isolation,
                    Database& database);
  AssignmentVersion(AssignmentVersion&&) = delete;

  [[nodiscard]] std::optional<std::size_t> problem_called(std::string_view id) const;
  // It is worked out again only once the student's revision has moved.
  std::shared_ptr<const StudentStanding> standing(Database& database, const ListedStudent& member);
  StudentStanding work_out_standing(Database& database, const ListedStudent& member);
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
  const Isolation isolation_;
  Strings notices_;
  std::mutex mutex_;
  std::map<PersonId, std::shared_ptr<const StudentStanding>> standings_;
};

}  // namespace judge
