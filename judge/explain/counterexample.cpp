#include "explain/counterexample.h"

#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr std::int64_t runs_when_native = 1500;
constexpr std::int64_t runs_under_a_runtime = 300;  // Each costs tens of milliseconds to start.
constexpr std::int64_t runs_for_a_timeout = 300;

}  // namespace

Hint several_cases_hint(const FailingInput& failing) {
  if (lines_of(failing.got).size() < lines_of(failing.expected).size()) {
    return {
        "Each case is right when it is alone, but together they give too few lines: print inside the loop over the "
        "cases, and end each line."};
  }
  return {
      "Each case is right when it is alone, so state is carried between cases: reset every variable and array at the "
      "start of each."};
}

bool can_find_counterexamples(PreparedProblem& prepared) {
  return prepared.problem.inputs.grammar && prepared.problem.checking.is_batch() && !prepared.accepted().empty();
}

std::optional<Counterexample> failure_on(PreparedProblem& prepared, Program& program, const std::string& input,
                                         const Test* like) {
  const TestRun reference = try_input(prepared, prepared.solution(*prepared.accepted().front()), input, std::nullopt,
                                      prepared.time_limit() * 2, like);
  if (reference.result.verdict == Verdict::JE) throw Fault(reference.result.message);
  if (reference.result.verdict != Verdict::AC) return std::nullopt;
  const std::string answer = reference.output.content();
  const TestRun tried = try_input(prepared, program, input, answer, prepared.time_limit(), like);
  const TestResult& result = tried.result;
  if (result.verdict == Verdict::JE) throw Fault(result.message);
  if (result.verdict == Verdict::AC) return std::nullopt;
  const std::string got = tried.output.head(bytes(answer.size() * 2) + largest_shown_counterexample);
  return Counterexample{
      {input, answer, got, result.message, result.errors, "", Feedback::counterexample, result.transcript},
      result.verdict,
      result.mismatch,
      result.cases ? result.cases->first_wrong : std::nullopt};
}

bool can_shrink(const Problem& problem, const Counterexample& failure) {
  return problem.inputs.grammar && (failure.verdict == Verdict::WA || failure.verdict == Verdict::RTE) &&
         !read_input(*problem.inputs.grammar, failure.failing.input).violation;
}

Counterexample shrink_failure(PreparedProblem& prepared, Program& program, Counterexample start, const Test* like) {
  const std::optional<Grammar>& grammar = prepared.problem.inputs.grammar;
  const std::string input = start.failing.input;
  if (grammar && can_shrink(prepared.problem, start)) {
    Effort effort(program.language().allowance.time > Duration{} ? runs_under_a_runtime : runs_when_native);
    const auto fails = [&](const std::string& candidate) {
      const std::optional<Counterexample> found = failure_on(prepared, program, candidate, like);
      if (found && found->verdict == Verdict::TLE) effort.spend_runs(runs_for_a_timeout);
      if (!found || found->verdict != start.verdict) return false;
      start = *found;
      return true;
    };
    const bool several = shrink(*grammar, input, start.first_wrong, fails, effort).needs_several_cases;
    start.needs_several_cases = several;
  }
  if (bytes(start.failing.input.size()) > largest_shown_counterexample) start.failing.level = Feedback::full;
  return start;
}

std::optional<Counterexample> hunt(PreparedProblem& prepared, Program& program, std::uint64_t seed,
                                   const std::function<bool(std::int64_t)>& goes_on, const Test* like) {
  const std::optional<Grammar>& grammar = prepared.problem.inputs.grammar;
  if (!grammar) return std::nullopt;
  const Strings small = small_case_inputs(*grammar, 20);
  Random seeds(seed);
  for (std::int64_t round = 0; goes_on(round); ++round) {
    const std::int64_t drawn = round - std::ssize(small);
    const std::string input = drawn < 0 ? small[static_cast<std::size_t>(round)]
                                        : generate_input(*grammar, hunting_style(drawn), seeds.next());
    if (read_input(*grammar, input).violation) continue;  // Packed small cases may miss a rule about the whole file.
    if (std::optional<Counterexample> found = failure_on(prepared, program, input, like)) return found;
  }
  return std::nullopt;
}

}  // namespace judge
