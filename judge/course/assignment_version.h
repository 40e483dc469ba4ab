#pragma once

#include "course/served_problem.h"
#include "course/stored_book.h"

namespace judge {

// One student's row of the gradebook, without its results.
struct StudentStanding {
  struct Cell {
    std::optional<double> points;
    Strings remarks;
  };

  StudentRecord record;
  std::vector<Member::Doubt> doubts;  // That it was worked out with.
  std::vector<Cell> cells;            // For each column.
  std::optional<double> total;
  std::string notes;
  std::vector<Attention> attention;
  bool is_left_out_of_upload = false;
};

// An assignment as its files were at one time, ready to be judged whatever becomes of them. Any thread may use it.
class AssignmentVersion {
 public:
  // Throws InputError for a mistake in the files.
  AssignmentVersion(Engine& engine, const fs::path& path, const Store& runs, Database& database);
  AssignmentVersion(AssignmentVersion&&) = delete;

  [[nodiscard]] std::optional<std::size_t> problem_called(std::string_view id) const;
  // It is worked out again only once the student's revision has moved.
  std::shared_ptr<const StudentStanding> standing(Database& database, const Member& member);
  StudentStanding work_out_standing(Database& database, const Member& member);
  // With the stored results, and their points.
  enum class Sources { left_out, included };
  Gradebook book(Database& database, std::span<const StudentRecord> records, Sources sources);
  Gradebook whole_book(Database& database, Sources sources);
  [[nodiscard]] bool is_stale(const ProblemRecord& record, std::size_t problem) const;
  // Runs the problems' own solutions, and adds a notice for each that fails. No verdict should wait for it, but an
  // upload must.
  void check_reference_solution();
  [[nodiscard]] Strings notices() const;  // For the staff.

  const Assignment assignment;
  const ClassList list;
  Grader grader;
  std::vector<ServedProblem> problems;
  Strings faults;                         // Why a problem cannot be judged.
  std::atomic_flag is_reference_checked;  // Whether somebody has set out to call check_reference_solution.

 private:
  const Isolation isolation_;
  mutable std::mutex mutex_;
  Strings notices_;
  std::map<std::size_t, std::vector<SolutionFailures>> solution_failures_;  // By problem.
  std::map<PersonId, std::shared_ptr<const StudentStanding>> standings_;
};

}  // namespace judge
