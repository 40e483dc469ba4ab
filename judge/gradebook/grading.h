#pragma once

#include <deque>

#include "gradebook/gradebook.h"
#include "intake/ownership.h"
#include "judging/judging.h"

namespace judge {

// An assignment made ready for judging.
class Grader {
 public:
  // Throws InputError if a problem lacks tests, or has no best score to take a share of.
  Grader(Engine& engine, const Assignment& assignment);

  // The class with each student's work picked out. Where there is a choice, the samples are run to make it.
  Gradebook open_book(const Ownership& ownership);
  // Judges every mark of the book, and gives it its points.
  void grade(Gradebook& book, const JudgingOptions& options);

  // Stated or inferred. Nothing if inferring it failed, which makes each submission to that problem a JE.
  std::optional<Duration> time_limit(std::size_t problem);
  // Covers the problems as far as they decide a grade.
  Digest digest();

 private:
  // Why the problem cannot be judged; empty if it can.
  const std::string& fault_of(std::size_t problem);
  bool passes_samples(std::size_t problem, const Source& source);
  void doubt_the_answers(Gradebook& book);

  Engine& engine_;
  const Assignment& assignment_;
  std::deque<PreparedProblem> prepared_;
  Memo<std::string> faults_;
};

}  // namespace judge
