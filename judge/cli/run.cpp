#include "base/log.h"
#include "cli/command.h"
#include "explain/explanation.h"
#include "judging/judging.h"
#include "judging/own_input.h"
#include "problem/load_submission.h"
#include "report/text.h"

namespace judge {
namespace {

struct RunOptions : RunningOptions {
  std::string problem;
  Strings files;
  Strings tests;
  std::string input;
  bool no_shrink = false;
  bool fail_fast = false;

  std::vector<Option> list() {
    return after({{"PROBLEM", "", "The problem's folder or zip", &problem, true},
                  {"FILE", "", "A source file, or a folder that is one program", &files, true},
                  {"--test", "NAME", "Run only this test, group or glob; may be repeated", &tests},
                  {"--input", "FILE", "Run on this input of your own instead", &input},
                  {"--no-shrink", "", "Do not look for a smallest failing input", &no_shrink},
                  {"--fail-fast", "", "Stop a solution at the first test that settles its verdict", &fail_fast}});
  }
};

// An AC may prove less than it seems to.
std::string text_for(const Result& result, const Problem& problem, const std::optional<OwnInput>& own_input) {
  std::string text = result_text(result, output_palette());
  if (result.verdict != Verdict::AC) return text;
  const auto is_open = [](const TestResult& test) { return !test.is_unit() || test.is_visible; };
  if (!own_input)
    return std::ranges::all_of(result.tests, is_open) && std::ranges::all_of(problem.tests, &Test::is_sample)
               ? text + "Only samples were run; secret tests may still fail.\n"
               : text;
  if (!own_input->has_answer())
    text = indented(result.submission + ": it ran, but the problem has no solution to check it against", "");
  return text + "\nOutput:\n" + indented(result.tests.front().texts->output, "  ");
}

Exit run_files(const RunOptions& options) {
  const Problem problem = load_for_judging(options.problem);
  if (!options.input.empty() && !options.tests.empty())
    throw InputError(nowhere, "--input and --test each choose what to run", "give one of them");
  if (options.input.empty()) require_test_data(problem);
  if (problem.unit_tests.empty()) picked_tests(problem.id, problem.tests, options.tests);
  std::vector<Source> sources;
  for (const std::string& path : options.files) sources.push_back(load_submission(path, problem));
  Engine engine(options.engine());
  PreparedProblem prepared(engine, problem, {options.fresh});
  std::optional<OwnInput> own_input;
  if (!options.input.empty()) {
    own_input.emplace(prepared, read_file(options.input, largest_input), options.input, problem.usual_settings());
    if (own_input->why_invalid()) log_warning(own_input->why_invalid()->text());
    own_input->find_answer();
  }
  std::vector<Submission> submissions;
  submissions.reserve(sources.size());
  for (Source& source : sources)
    submissions.push_back({&prepared, std::move(source), own_input ? own_input->tests() : nullptr});
  Request request{
      .reuse = prepared.reuse, .extent = options.fail_fast ? Extent::for_verdict : Extent::all, .tests = options.tests};
  const auto with_bar = [&](ProgressBar&& bar) {
    request.progress = bar.callback();
    return request;
  };
  std::vector<Result> results = judge_all(engine, submissions, with_bar(ProgressBar("Judging", !options.quiet)));
  explain_all(engine, submissions, results, with_bar(ProgressBar("Judged; explaining the failures", !options.quiet)),
              {.shrink = !options.no_shrink});

  Exit exit = Exit::well;
  for (const Result& result : results) {
    exit = std::max(exit, exit_for(result.verdict));
    if (options.json || (options.quiet && result.verdict == Verdict::AC && result.deductions.empty())) continue;
    print((&result == results.data() ? "" : "\n") + text_for(result, problem, own_input));
  }
  if (options.json) print_document(engine.sandbox.isolation(), results);
  return exit;
}

}  // namespace

Subcommand run_command() {
  return subcommand("run", "Judge each file on a problem, and show why it failed",
                    "judge run problems/sos my_solution.cpp", run_files);
}

}  // namespace judge
