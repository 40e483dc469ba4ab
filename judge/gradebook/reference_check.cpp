#include "gradebook/reference_check.h"

#include "judging/judging.h"
#include "judging/prepared_suite.h"
#include "problem/programs.h"

namespace judge {
namespace {

bool is_failure(const TestResult& test) {
  return test.verdict != Verdict::AC && test.verdict != Verdict::CE && test.verdict != Verdict::JE && test.worth != 0.0;
}

}  // namespace

std::vector<SolutionFailures> check_reference_solution(PreparedProblem& prepared) {
  std::vector<SolutionFailures> found;
  for (const Example* own : prepared.accepted()) {
    PreparedSuite* suite = prepared.prepared_solution(*own).suite;
    const bool checks_inputs = own == prepared.accepted().front();
    const bool checks_units =
        prepared.problem.autograder ? checks_inputs : suite != nullptr && suite->solution() == own;
    if (!checks_inputs && !checks_units) continue;
    const Result result =
        judge_all(prepared.engine, {{&prepared, load_example(*own, prepared.problem)}}, {.reuse = prepared.reuse})
            .front();
    SolutionFailures inputs{own->name};
    SolutionFailures units{own->name, prepared.problem.autograder ? "" : result.language};
    for (const TestResult& test : result.tests) {
      if (is_failure(test)) (test.is_unit() ? units : inputs).tests.push_back(test.name);
    }
    if (checks_inputs && !inputs.tests.empty()) found.push_back(std::move(inputs));
    if (checks_units && !units.tests.empty()) found.push_back(std::move(units));
  }
  return found;
}

std::string notice_of(const SolutionFailures& failures, const std::string& problem) {
  return fmt::format(
      "{}: its own solution, {}, fails {} too, so the test may be wrong, and whoever loses points there is left out of "
      "the upload; run `judge verify` on it",
      problem, failures.solution, join(failures.tests, ", "));
}

Strings costly_failures(const Result& result, const SolutionFailures& failures) {
  Strings names;
  if (result.earned >= 1 || (!failures.language.empty() && failures.language != result.language)) return names;
  // Where the score is the share of secret tests or cases, a sample costs nothing.
  const bool is_a_share = !result.points && result.skipped == 0 && result.earned > 0;
  const auto is_sample = [](const TestResult& test) { return test.name.starts_with("sample/"); };
  const bool samples_are_free = is_a_share && !std::ranges::all_of(result.tests, is_sample);
  for (const TestResult& test : result.tests) {
    if (is_failure(test) && !(samples_are_free && is_sample(test)) && has(failures.tests, test.name))
      names.push_back(test.name);
  }
  return names;
}

}  // namespace judge
