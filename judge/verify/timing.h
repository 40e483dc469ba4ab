#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// The solutions' times, and the limits that would let the right ones pass and stop the slow ones.
struct Timing {
  struct Solution {
    const Example* example = nullptr;
    Result result;  // Its tests are the slowest first.

    [[nodiscard]] Duration slowest() const;
    [[nodiscard]] bool was_stopped() const {
      return std::ranges::count(result.tests, Verdict::TLE, &TestResult::verdict) > 0;
    }
  };

  [[nodiscard]] bool separates() const { return !most || least <= *most; }

  std::vector<Solution> solutions;
  Duration least{};              // With the package's margins.
  std::optional<Duration> most;  // Nothing if no solution should be too slow.
  bool may_be_more = false;      // The quickest of the slow solutions was stopped.
  Duration patience{};           // When it was.
};

// With no `patience`, a slow solution may run for eight times the least limit, and at least 10 s.
Timing time_solutions(Engine& engine, PreparedProblem& prepared, std::optional<Duration> patience,
                      const Progress& progress);
std::string timing_text(const Timing& timing, const PreparedProblem& prepared);

}  // namespace judge
