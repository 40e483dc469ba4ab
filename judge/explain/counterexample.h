#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// A failing input, confirmed by running both the reference and the submission on it.
struct Counterexample {
  FailingInput failing;
  Verdict verdict = Verdict::WA;
  Mismatch mismatch = Mismatch::none;
  std::optional<std::int64_t> first_wrong;
  bool needs_several_cases = false;
  bool is_searched = false;  // Smaller inputs could be tried.
};

// Students never see a larger one, as it may be much of a secret test.
constexpr Bytes largest_shown_counterexample{1000};

// For one that needs several cases: why each is right alone.
Hint several_cases_hint(const FailingInput& failing);

// Whether the problem has what shrinking needs: a grammar or a validator, a solution, and no interaction.
bool can_find_counterexamples(PreparedProblem& prepared);

// Whether it has a solution, and a grammar or a generator to draw inputs from.
bool can_hunt(PreparedProblem& prepared);

// Both programs run with the files and arguments of `like`. Nothing if the program is right on `input`, or the
// reference cannot answer it.
std::optional<Counterexample> failure_on(PreparedProblem& prepared, Program& program, const std::string& input,
                                         const Test* like = nullptr);

// True also if the problem states none.
bool fits_stated_grammar(const Problem& problem, const std::string& input);

// Whether the package's validators take it, as they would `like`.
bool is_valid_input(PreparedProblem& prepared, const std::string& input, const Test* like);

// The smallest input found on which the program fails as it does on `start`. Only WA and RTE shrink.
Counterexample shrink_failure(PreparedProblem& prepared, Program& program, Counterexample start,
                              const Test* like = nullptr, const std::function<bool()>& gives_up = {},
                              double share_of_effort = 1);

// Tries generated inputs, small ones first, while `goes_on(round)`. The same seed tries the same inputs.
std::optional<Counterexample> hunt(PreparedProblem& prepared, Program& program, std::uint64_t seed,
                                   const std::function<bool(std::int64_t round)>& goes_on, const Test* like = nullptr);

}  // namespace judge
