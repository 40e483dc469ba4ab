#pragma once

#include "judging/test_run.h"

namespace judge {

// A submission, and the problem that it is for.
struct Submission {
  PreparedProblem* prepared;
  Source source;
};

struct JudgingOptions {
  bool explain = true;  // Look for a counterexample and hints.
  bool shrink = true;
  bool stop_at_failure = false;
  std::optional<Duration> time_limit;  // In place of the problem's.
  Strings tests;                       // Globs. Empty: all tests.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

// The one flow: compile, run, check, explain. The results are in the order of the submissions, and do not depend on the
// number of threads. A fault of the judge or of a problem is a JE in the results that it touches.
std::vector<Result> judge_all(Engine& engine, const std::vector<Submission>& submissions,
                              const JudgingOptions& options = {});

// The tests that `globs` pick, by their whole name or its last part. Throws InputError if one picks none.
std::vector<std::size_t> picked_tests(const Problem& problem, const Strings& globs);

}  // namespace judge
