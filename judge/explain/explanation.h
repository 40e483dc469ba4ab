#pragma once

#include "judging/submission.h"

namespace judge {

// A search among generated inputs for one on which a submission fails, though it passed its tests.
struct Hunt {
  std::uint64_t seed = 0;
  std::function<bool(std::int64_t round)> goes_on;
  std::function<bool()> is_overdue;  // If it is given, it may cut the shrinking short.
};

struct ExplainOptions {
  bool shrink = true;  // Look for a smallest failing input.
  bool hints = true;
  std::optional<Hunt> hunt;  // If it finds a failure, the result takes that verdict.
};

// The step after judge_all: adds a counterexample and hints to each result. Without a hunt it changes no verdict, and a
// fault of ours costs only the explanation.
void explain_all(Engine& engine, const std::vector<Submission>& submissions, std::vector<Result>& results,
                 const Request& request, const ExplainOptions& options = {});

}  // namespace judge
