#include "testgen/stress.h"

#include "base/log.h"
#include "explain/counterexample.h"
#include "explain/explanation.h"
#include "judging/judging.h"
#include "testgen/validate.h"

namespace judge {

void require_inputs_to_try(PreparedProblem& prepared) {
  if (prepared.inputs.generators().empty() && prepared.inputs.grammar() == nullptr)
    grammar_for(prepared.problem, "stress");
  if (!can_hunt(prepared)) throw InputError(prepared.problem.folder, "stress needs an accepted solution");
}

StressReport stress(Engine& engine, PreparedProblem& prepared, const Source& source, std::uint64_t seed,
                    Duration time) {
  if (!prepared.problem.limits.time)
    log_warning(
        "the problem states no time limit, so its solutions are timed first; the hunt's seconds start after that");
  prepared.time_limit();
  require_inputs_to_try(prepared);
  TestSet no_tests(prepared, {});
  const std::vector<Submission> submission{{&prepared, source, &no_tests}};
  std::vector<Result> results = judge_all(engine, submission, {prepared.reuse});

  StressReport report;
  // Compiling is not part of the hunt's time.
  prepared.solution(*prepared.accepted().front());
  prepared.inputs.validators().compile();
  const auto end = std::chrono::steady_clock::now() + time;
  const Hunt hunt{seed,
                  [&](std::int64_t round) {
                    const bool goes_on = std::chrono::steady_clock::now() < end;
                    report.inputs_tried = round + (goes_on ? 1 : 0);
                    return goes_on;
                  },
                  [&] { return std::chrono::steady_clock::now() > end + 1s; }};
  explain_all(engine, submission, results, {prepared.reuse}, {.hunt = hunt});
  report.result = std::move(results.front());
  return report;
}

}  // namespace judge
