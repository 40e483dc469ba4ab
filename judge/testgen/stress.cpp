#include "testgen/stress.h"

#include "judging/counterexample.h"
#include "judging/sanitizer.h"
#include "testgen/validate.h"

namespace judge {

void require_huntable(Examiner& examiner, std::string_view purpose) {
  grammar_for(examiner.problem, purpose);
  if (!can_find_counterexamples(examiner))
    throw InputError("{}: {} needs an accepted solution, and a problem that is not interactive or multi-pass",
                     examiner.problem.folder.string(), purpose);
}

StressReport stress(Examiner& examiner, const Source& source, std::uint64_t seed, Duration time) {
  require_huntable(examiner, "stress");
  const Problem& problem = examiner.problem;
  const Preparation prepared = examiner.prepare(source);
  StressReport report{{.problem = problem.id,
                       .submission = source.name,
                       .verdict = Verdict::CE,
                       .message = prepared.refusal,
                       .time_limit = examiner.time_limit(),
                       .memory_limit = problem.limits.memory}};
  if (!prepared.recipe) return report;
  Result& result = report.result;
  result.language = prepared.recipe->language.id;
  result.allowance = prepared.recipe->language.allowance;
  const Build build = examiner.engine.compiler.build(*prepared.recipe);
  result.message = with_own_name(build.error, source);
  if (!build.program) return report;

  examiner.solution(*examiner.accepted().front());  // Compiling it is not part of the hunt's time.
  const auto end = std::chrono::steady_clock::now() + time;
  const std::optional<Counterexample> found = hunt(examiner, *build.program, seed, [&](std::int64_t round) {
    report.inputs_tried = round;
    return std::chrono::steady_clock::now() < end;
  });
  result.verdict = found ? found->verdict : Verdict::AC;
  result.score = found ? 0 : 1;
  if (!found) return report;
  ++report.inputs_tried;
  const Counterexample smallest = shrink_failure(examiner, *build.program, *found);
  result.counterexample = smallest.sighting;
  result.message = smallest.sighting.message;
  if (smallest.needs_several_cases) result.hints.push_back(several_cases_hint(smallest.sighting));
  const std::string finding =
      found->verdict == Verdict::TLE
          ? ""
          : sanitizer_finding(examiner, *prepared.recipe, {}, Fd::in_memory(smallest.sighting.input));
  if (!finding.empty()) result.hints.push_back({with_own_name(finding, source)});
  return report;
}

}  // namespace judge
