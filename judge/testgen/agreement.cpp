#include "testgen/agreement.h"

#include "explain/counterexample.h"
#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "judging/test_run.h"
#include "report/text.h"

namespace judge {

std::optional<Finding> Agreement::of_solutions(const std::string& input, const std::string& answer, const Test& like) {
  const std::vector<const Example*>& accepted = prepared_.accepted();
  for (std::size_t i = prepared_.problem.checking.validators.empty() ? 1 : 0; i < accepted.size(); ++i) {
    Program& program = prepared_.solution(*accepted[i]);
    const TestResult result = try_input(prepared_, program, input, answer, prepared_.time_limit(), &like).result;
    if (result.verdict == Verdict::JE) throw Fault(result.message);
    if (result.verdict == Verdict::AC) continue;
    std::string message =
        fmt::format("it disagrees with {} on {}: {}", accepted.front()->name, like.name, result.message);
    if (const auto failure =
            prepared_.problem.checking.is_batch() ? failure_on(prepared_, program, input, &like) : std::nullopt) {
      message += "\n" + failing_input_text(shrink_failure(prepared_, program, *failure, &like).failing, {});
    }
    return Finding{Finding::Severity::failure, accepted[i]->name, {accepted[i]->path, message}};
  }
  return std::nullopt;
}

std::optional<FailingInput> Agreement::oracle_objection(const Oracle& oracle, const std::string& input,
                                                        const Test& like) {
  const ToolRun run = prepared_.run_tool(oracle.source, {}, input);
  if (!run.outcome.ending.clean())
    throw Fault(Diagnostic(oracle.source, {"the oracle {} on cases of {}", describe(run.outcome.ending), like.name},
                           {R"(narrow its "where" or mend it: {})", run.outcome.errors}));
  const TestRun tried = try_input(prepared_, prepared_.solution(*prepared_.accepted().front()), input, run.output,
                                  prepared_.time_limit(), &like);
  if (tried.result.verdict == Verdict::JE) throw Fault(tried.result.message);
  if (tried.result.verdict == Verdict::AC) return std::nullopt;
  return FailingInput{input, run.output, tried.output.content(), tried.result.message};
}

std::optional<Finding> Agreement::of_oracle(const std::string& input, const Test& like) {
  constexpr std::int64_t oracle_runs = 200;
  const Problem& problem = prepared_.problem;
  if (!problem.inputs.oracle || !problem.inputs.grammar || !problem.checking.is_batch() || prepared_.accepted().empty())
    return std::nullopt;
  const Oracle& oracle = *problem.inputs.oracle;
  std::vector<std::string_view> cases = read_input(*problem.inputs.grammar, input).cases;
  std::erase_if(cases, [&](std::string_view one) {
    if (!is_valid_case(oracle.grammar, one)) return true;
    const std::scoped_lock lock(mutex_);
    return !seen_.emplace(one).second;
  });
  if (cases.empty()) return std::nullopt;
  std::optional<FailingInput> smallest = oracle_objection(oracle, oracle.grammar.join(cases), like);
  if (!smallest) return std::nullopt;
  Effort effort(oracle_runs);
  shrink(
      oracle.grammar, oracle.grammar.join(cases), std::nullopt,
      [&](const std::string& candidate) {
        if (!is_valid_input(prepared_, candidate, &like)) return false;
        const std::optional<FailingInput> objection = oracle_objection(oracle, candidate, like);
        if (objection) smallest = objection;
        return objection.has_value();
      },
      effort);
  return Finding{Finding::Severity::failure,
                 "oracle",
                 {prepared_.accepted().front()->path,
                  fmt::format("it disagrees with the oracle, {}: {}\n{}", oracle.source.filename().string(),
                              smallest->message, failing_input_text(*smallest, {}))}};
}

}  // namespace judge
