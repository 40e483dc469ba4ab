#pragma once

#include <deque>

#include "classroom/assignment.h"
#include "classroom/gradebook.h"
#include "judging/judging.h"

namespace judge {

// An assignment made ready for judging.
class Grader {
 public:
  // Throws InputError if a problem lacks tests, or has no best score to take a share of.
  Grader(Engine& engine, const Assignment& assignment);

  // Judges every mark of the book, and gives it its points.
  void grade(Gradebook& book, const JudgingOptions& options);
  // Covers the problems as far as they decide a grade. It infers any time limit that is not stated.
  Digest digest();

 private:
  void doubt_the_answers(Gradebook& book);

  Engine& engine_;
  const Assignment& assignment_;
  std::deque<Examiner> examiners_;
};

}  // namespace judge
