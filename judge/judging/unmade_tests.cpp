#include "base/text/unicode.h"
#include "grammar/infer/infer.h"
#include "judging/prepared_problem.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr CacheKind cache_kind = "tests";

void make_inputs(PreparedProblem& prepared, const UnmadeTests::Run& run) {
  const Problem& problem = prepared.problem;
  Cache& cache = prepared.engine.cache;
  const auto key_of = [&](const std::string& file) {
    return key_for(prepared.prepared_tool(run.generator).digest(), run.arguments, file, problem.unmade.tidies_spaces);
  };
  const auto is_there = [&](const auto& output) {
    const fs::path& path = problem.tests[output.first].input;
    return fs::exists(path) || cache.get_file(cache_kind, key_of(output.second), path);
  };
  if (std::ranges::all_of(run.outputs, is_there)) return;

  Limits limits = problem.limits.validation;
  limits.output = largest_input;
  const Fd printed = Fd::in_memory();
  const Program::Runner runner(prepared.tool(run.generator), limits.memory);
  const Outcome outcome = runner.run({.command = run.arguments, .limits = limits, .output = &printed});
  for (const auto& [index, file] : run.outputs) {
    const Test& test = problem.tests[index];
    const std::optional<std::string> input = file.empty() ? printed.content() : runner.written(file);
    if (!outcome.ending.clean() || !input) {
      throw Fault("cannot make the test {}, as {} {} {}: {}", test.name, run.generator.string(),
                  join(run.arguments, " "),
                  outcome.ending.clean() ? "writes no file " + file : describe(outcome.ending),
                  clipped(trim(outcome.errors), 400));
    }
    publish_file(test.input,
                 problem.unmade.tidies_spaces ? with_plain_spacing(fmt::format("{}\n", trim(*input))) : *input);
    cache.put_file(cache_kind, key_of(file), test.input);
  }
}

void make_answer(PreparedProblem& prepared, const Test& test) {
  if (fs::exists(test.answer)) return;
  const Example& solution = prepared.problem.examples.front();
  RunRules rules = prepared.rules();
  rules.validators.resize(rules.interactive ? 1 : 0);  // There is nothing yet for a checker to compare with.
  TestJob job = prepared.job_for({.input = test.input, .settings = test.settings});
  job.rules = &rules;
  const Digest key = key_for(prepared.prepared_solution(solution).digest(), job);
  Cache& cache = prepared.engine.cache;
  if (cache.get_file(cache_kind, key, test.answer)) return;
  const TestRun run = try_job(prepared, prepared.solution(solution), job, unhurried_limit);
  if (run.result.verdict != Verdict::AC)
    throw Fault("cannot make the answer to {}, as {} gets {}: {}", test.name, solution.path.string(),
                code_of(run.result.verdict), run.result.message);
  publish_copy(test.answer, run.output);
  cache.put_file(cache_kind, key, test.answer);
}

}  // namespace

void PreparedProblem::make_unmade_tests() {
  const UnmadeTests& unmade = problem.unmade;
  if (!unmade.folder) return;
  engine.pool.for_each(unmade.runs.size(), [&](std::size_t i) { make_inputs(*this, unmade.runs[i]); });
  engine.pool.for_each(unmade.answers.size(),
                       [&](std::size_t i) { make_answer(*this, problem.tests[unmade.answers[i]]); });
}

}  // namespace judge
