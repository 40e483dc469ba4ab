#include "testgen/agreement.h"

#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "judging/counterexample.h"
#include "judging/trial.h"
#include "report/text.h"

namespace judge {

std::optional<Finding> Agreement::of_solutions(const std::string& input, const std::string& answer, const Test& like) {
  const std::vector<const Example*>& accepted = examiner_.accepted();
  for (std::size_t i = examiner_.problem.output_validators.empty() ? 1 : 0; i < accepted.size(); ++i) {
    Program& program = examiner_.solution(*accepted[i]);
    const TestResult result = try_input(examiner_, program, input, answer, examiner_.time_limit(), &like).result;
    if (result.verdict == Verdict::JE) throw Fault(result.message);
    if (result.verdict == Verdict::AC) continue;
    std::string message =
        fmt::format("it disagrees with {} on {}: {}", accepted.front()->name, like.name, result.message);
    if (const auto failure =
            examiner_.problem.is_batch() ? failure_on(examiner_, program, input, &like) : std::nullopt) {
      message += "\n" + sighting_text(shrink_failure(examiner_, program, *failure, &like).sighting, {});
    }
    return Finding{Finding::Severity::failure, accepted[i]->name, accepted[i]->path, message};
  }
  return std::nullopt;
}

std::optional<Sighting> Agreement::oracle_objection(const Oracle& oracle, const std::string& input, const Test& like) {
  const ToolRun run = examiner_.run_tool(oracle.source, {}, input);
  if (!run.outcome.ending.clean())
    throw Fault(R"({}: the oracle {} on cases of {}; narrow its "where" or mend it: {})", oracle.source.string(),
                describe(run.outcome.ending), like.name, run.outcome.errors);
  const Trial trial = try_input(examiner_, examiner_.solution(*examiner_.accepted().front()), input, run.output,
                                examiner_.time_limit(), &like);
  if (trial.result.verdict == Verdict::JE) throw Fault(trial.result.message);
  if (trial.result.verdict == Verdict::AC) return std::nullopt;
  return Sighting{input, run.output, trial.output.content(), trial.result.message};
}

std::optional<Finding> Agreement::of_oracle(const std::string& input, const Test& like) {
  constexpr std::int64_t oracle_runs = 200;
  const Problem& problem = examiner_.problem;
  if (!problem.oracle || !problem.grammar || !problem.is_batch() || examiner_.accepted().empty()) return std::nullopt;
  const Oracle& oracle = *problem.oracle;
  std::vector<std::string_view> cases = read_input(*problem.grammar, input).cases;
  std::erase_if(cases, [&](std::string_view one) {
    if (!is_valid_case(oracle.grammar, one)) return true;
    const std::scoped_lock lock(mutex_);
    return !seen_.emplace(one).second;
  });
  if (cases.empty()) return std::nullopt;
  std::optional<Sighting> smallest = oracle_objection(oracle, oracle.grammar.join(cases), like);
  if (!smallest) return std::nullopt;
  Effort effort(oracle_runs);
  shrink(
      oracle.grammar, oracle.grammar.join(cases), std::nullopt,
      [&](const std::string& candidate) {
        const std::optional<Sighting> objection = oracle_objection(oracle, candidate, like);
        if (objection) smallest = objection;
        return objection.has_value();
      },
      effort);
  return Finding{Finding::Severity::failure, "oracle", examiner_.accepted().front()->path,
                 fmt::format("it disagrees with the oracle, {}: {}\n{}", oracle.source.filename().string(),
                             smallest->message, sighting_text(*smallest, {}))};
}

}  // namespace judge
