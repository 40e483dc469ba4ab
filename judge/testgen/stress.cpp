#include "testgen/stress.h"

#include "judging/counterexample.h"
#include "judging/sanitizer.h"
#include "testgen/validate.h"

namespace judge {

void require_huntable(PreparedProblem& prepared, std::string_view purpose) {
  grammar_for(prepared.problem, purpose);
  if (!can_find_counterexamples(prepared))
    throw InputError(prepared.problem.folder,
                     {"{} needs an accepted solution, and a problem that is not interactive or multi-pass", purpose});
}

StressReport stress(PreparedProblem& prepared, const Source& source, std::uint64_t seed, Duration time) {
  require_huntable(prepared, "stress");
  const Problem& problem = prepared.problem;
  const PreparedSource compilable = prepared.prepare(source);
  StressReport report{{.problem = problem.id,
                       .submission = source.name,
                       .verdict = Verdict::CE,
                       .message = compilable.refusal,
                       .time_limit = prepared.time_limit(),
                       .memory_limit = problem.limits.memory}};
  if (!compilable.recipe) return report;
  Result& result = report.result;
  result.language = compilable.recipe->language.id;
  result.allowance = compilable.recipe->language.allowance;
  const Build build = prepared.engine.compiler.build(*compilable.recipe);
  result.message = with_own_name(build.error, source);
  if (!build.program) return report;

  prepared.solution(*prepared.accepted().front());  // Compiling it is not part of the hunt's time.
  const auto end = std::chrono::steady_clock::now() + time;
  const std::optional<Counterexample> found = hunt(prepared, *build.program, seed, [&](std::int64_t round) {
    report.inputs_tried = round;
    return std::chrono::steady_clock::now() < end;
  });
  result.verdict = found ? found->verdict : Verdict::AC;
  result.score = found ? 0 : 1;
  if (!found) return report;
  ++report.inputs_tried;
  const Counterexample smallest = shrink_failure(prepared, *build.program, *found);
  result.counterexample = smallest.failing;
  result.message = smallest.failing.message;
  if (smallest.needs_several_cases) result.hints.push_back(several_cases_hint(smallest.failing));
  const std::string finding = found->verdict == Verdict::TLE ? ""
                                                             : sanitizer_finding(prepared, *compilable.recipe, {},
                                                                                 Fd::in_memory(smallest.failing.input));
  if (!finding.empty()) result.hints.push_back({with_own_name(finding, source)});
  return report;
}

}  // namespace judge
