#pragma once

#include "assignment/course_file.h"
#include "course/packages.h"
#include "course/served_problem.h"
#include "gradebook/grading.h"

namespace judge {

// An assignment's file as it was at one time, with its problems as their snapshots have them, ready to be judged. It
// outlasts an edit of the roster. Any thread may use it.
class ServedProblems {
 public:
  // Throws InputError for a mistake in the files. A worker has no database, and is told the time limits.
  ServedProblems(Engine& engine, Assignment read, std::vector<std::shared_ptr<const Package>> snapshots,
                 const Reuse& reuse, Database* database, const std::map<std::string, Duration>& time_limits = {});
  ServedProblems(ServedProblems&&) = delete;

  // Runs the problems' own solutions, once. No verdict should wait for it, but an upload must.
  void check_reference_solution();
  [[nodiscard]] std::map<std::size_t, std::vector<SolutionFailures>> solution_failures() const;  // By problem.
  [[nodiscard]] Strings notices() const;
  // Whether a cleaner of old temporary files has been at its compiled programs.
  [[nodiscard]] bool is_damaged() const { return !fs::exists(canary_ / "canary"); }

  const std::vector<std::shared_ptr<const Package>> packages;
  const Assignment assignment;
  Grader grader;
  std::vector<ServedProblem> problems;
  Strings faults;                         // Why a problem cannot be judged.
  std::atomic_flag is_reference_checked;  // Whether somebody has set out to call check_reference_solution.

 private:
  void make_problem_ready(std::size_t problem, Database* database);

  Engine& engine_;
  TempDir canary_;
  mutable std::mutex mutex_;
  Strings notices_;
  std::map<std::size_t, std::vector<SolutionFailures>> solution_failures_;
};

}  // namespace judge
