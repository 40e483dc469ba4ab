#include "course/served_problems.h"

#include <climits>

#include "base/log.h"
#include "course/store/judgings.h"
#include "gradebook/reference_check.h"

namespace judge {

ServedProblems::ServedProblems(Engine& engine, Assignment read, std::vector<std::shared_ptr<const Package>> snapshots,
                               const Reuse& reuse, Database* database,
                               const std::map<std::string, Duration>& time_limits)
    : packages(std::move(snapshots)),
      assignment(std::move(read)),
      grader(engine, assignment, reuse, time_limits),
      engine_(engine) {
  write_file(canary_ / "canary", "");
  engine.pool.run(
      [&] {
        for (std::size_t i = 0; i < assignment.problems.size(); ++i) make_problem_ready(i, database);
        Gradebook book;
        grader.warn_about_free_points(book);
        append(notices_, book.notices);
      },
      {.priority = INT_MAX});
}

void ServedProblems::make_problem_ready(std::size_t problem, Database* database) {
  const Problem& loaded = assignment.problems[problem].problem;
  PreparedProblem& prepared = grader.prepared(problem);
  ServedProblem& served = problems.emplace_back();
  std::string fault = grader.fault_of(problem);
  try {
    if (fault.empty()) {
      const auto with_intake = [&](const Digest& digest) {
        return key_for(digest, assignment.ignored, loaded.submissions.encoding);
      };
      served = make_ready(prepared, notices_);
      served.versions = versions_of(prepared, with_intake(grader.digest_without_languages(problem)));
      if (database != nullptr)
        adopt_released_versions(
            *database, assignment.id, loaded.id, [&] { return with_intake(grader.digest(problem)).substr(0, 16); },
            served.versions);
      compile_tools(prepared);
    }
  } catch (const Fault& error) {
    fault = error.what();
  }
  if (served.statement.is_null()) served.statement = {{"title", loaded.name}};
  if (!fault.empty()) faults.push_back(loaded.id + ": " + fault);
  if (served.versions.empty()) served.fault = fault;
}

void ServedProblems::check_reference_solution() {
  for (std::size_t i = 0; i < problems.size(); ++i) {
    try {
      if (!problems[i].fault.empty()) continue;
      std::vector<SolutionFailures> found;
      engine_.pool.run([&] { found = grader.solution_failures(i); }, {.takes_one_thread = true});
      const std::scoped_lock lock(mutex_);
      if (found.empty() || !solution_failures_.emplace(i, found).second) continue;
      for (const SolutionFailures& failures : found)
        log_warning(notices_.emplace_back(notice_of(failures, assignment.problems[i].problem.id)));
    } catch (const std::runtime_error& error) {
      log_detail(error.what());  // The students' results show it.
    }
  }
}

std::map<std::size_t, std::vector<SolutionFailures>> ServedProblems::solution_failures() const {
  const std::scoped_lock lock(mutex_);
  return solution_failures_;
}

Strings ServedProblems::notices() const {
  const std::scoped_lock lock(mutex_);
  return notices_;
}

}  // namespace judge
