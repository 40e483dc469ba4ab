#pragma once

#include <deque>

#include "explain/explanation.h"
#include "gradebook/gradebook.h"
#include "intake/problem_matching.h"
#include "judging/judging.h"

namespace judge {

// An assignment made ready for judging.
class Grader {
 public:
  // Throws InputError if a problem lacks tests, or has no best score to take a share of.
  // `time_limits` replace those of the problems that they name.
  Grader(Engine& engine, const Assignment& assignment, Reuse reuse,
         const std::map<std::string, Duration>& time_limits = {});

  // The class with each student's work picked out. Where there is a choice, the samples are run to make it.
  Gradebook open_book(const Ownership& ownership);
  // Judges every mark of the book, and gives it its points. The request's `reuse` is the grader's own.
  void grade(Gradebook& book, Request request = {});
  void explain(Gradebook& book, Request request = {}, const ExplainOptions& options = {});
  // All three, for one student.
  Gradebook grade_student(const HandedIn& handed, const Request& request = {});

  // Stated or inferred. Nothing if inferring it failed, which makes each submission to that problem a JE.
  std::optional<Duration> time_limit(std::size_t problem);
  // Covers the problems as far as they decide a grade.
  Digest digest();
  Digest digest(std::size_t index);
  // The part of that which is the same in every language.
  Digest digest_without_languages(std::size_t index);

  // The parts of grading, for work that comes one submission at a time.
  PreparedProblem& prepared(std::size_t problem) { return prepared_[problem]; }
  // Why the problem cannot be judged; empty if it can.
  const std::string& fault_of(std::size_t problem);
  // Runs the tests that decide the points, and scores them as the assignment says. Of the request's `reuse`, only
  // `fresh` counts.
  std::vector<Result> judge(const std::vector<Submission>& submissions, Request request = {});
  // Adds a notice for each problem that gives points away.
  void warn_about_free_points(Gradebook& book);
  // The tests that the problem's own solutions fail. They are run once.
  const std::vector<SolutionFailures>& solution_failures(std::size_t problem);

 private:
  bool passes_samples(std::size_t problem, const Source& source);
  ProblemQueries queries();
  // The work of each mark that can be judged, and those marks.
  std::pair<std::vector<Submission>, std::vector<ProblemGrade*>> work_in(Gradebook& book);
  void check_the_tests(Gradebook& book);
  void ask_about_swap(StudentRow& student);

  Engine& engine_;
  const Assignment& assignment_;
  const Reuse reuse_;
  std::deque<PreparedProblem> prepared_;
  Memo<std::string> faults_;
  Memo<std::vector<SolutionFailures>> solution_failures_;
};

}  // namespace judge
