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

struct Judged {
  std::vector<Result> results;
  std::string text;
};

// With a `trial_limit`, nothing if some test is near it or past it.
std::optional<Judged> judge_files(const RunOptions& options, Engine& engine, const Problem& problem,
                                  const std::vector<Source>& sources, std::optional<Duration> trial_limit) {
  PreparedProblem prepared(engine, problem, {options.fresh}, trial_limit);
  if (!problem.limits.time && !trial_limit) {
    ProgressBar bar("Timing the accepted solutions", !options.quiet);
    prepared.timing_progress = bar.callback();
    prepared.time_limit();
    prepared.timing_progress = {};
  }
  std::optional<OwnInput> own_input;
  if (!options.input.empty()) {
    own_input.emplace(prepared, read_file(options.input, largest_input), options.input, problem.usual_settings());
    if (own_input->why_invalid()) log_warning(own_input->why_invalid()->text());
    own_input->find_answer();
  }
  std::vector<Submission> submissions;
  submissions.reserve(sources.size());
  for (const Source& source : sources)
    submissions.push_back({&prepared, source, own_input ? own_input->tests() : nullptr});

  std::stop_source too_slow;
  Request request;
  request.reuse = prepared.reuse;
  request.ticket.stop = too_slow.get_token();
  request.extent = options.fail_fast ? Extent::for_verdict : Extent::all;
  request.tests = options.tests;
  request.on_test = [&](std::size_t /*submission*/, const TestResult& test) {
    if (trial_limit && (test.verdict == Verdict::TLE || test.near_limit)) too_slow.request_stop();
  };
  const auto with_bar = [&](ProgressBar&& bar) {
    request.progress = bar.callback();
    return request;
  };
  Judged judged;
  try {
    judged.results = judge_all(engine, submissions, with_bar(ProgressBar("Judging", !options.quiet)));
  } catch (const Cancelled&) {
    return std::nullopt;
  }
  if (too_slow.stop_requested()) return std::nullopt;
  explain_all(engine, submissions, judged.results,
              with_bar(ProgressBar("Judged; explaining the failures", !options.quiet)), {.shrink = !options.no_shrink});
  for (const Result& result : judged.results) {
    if (options.quiet && result.verdict == Verdict::AC && result.deductions.empty()) continue;
    judged.text += (judged.text.empty() ? "" : "\n") + text_for(result, problem, own_input);
  }
  return judged;
}

Exit run_files(const RunOptions& options) {
  const Problem problem = load_for_judging(options.problem);
  if (!options.input.empty() && !options.tests.empty())
    throw InputError(nowhere, "--input and --test each choose what to run", "give one of them");
  if (options.input.empty()) require_test_data(problem);
  if (problem.unit_tests.empty()) picked_tests(problem.id, problem.tests, options.tests);
  std::vector<Source> sources;
  for (const std::string& path : options.files) sources.push_back(load_submission(path, problem));

  // No inferred limit is below the resolution, so what is quick enough for that needs no other. --json states the
  // limit.
  Engine engine(options.engine());
  const bool must_infer = !problem.limits.time && std::ranges::any_of(problem.examples, &Example::bounds_time_below);
  const Duration least = problem.limits.time_resolution;
  std::optional<Judged> judged = must_infer && !options.json && options.input.empty()
                                     ? judge_files(options, engine, problem, sources, least)
                                     : std::nullopt;
  if (judged && !options.quiet)
    judged->text +=
        fmt::format("The package states no time limit, and no test needed more than {}, the least that it can be.\n",
                    to_string(least));
  if (!judged && must_infer && !options.quiet && !options.json)
    log_warning("the package states no time limit, so its accepted solutions are timed first");
  if (!judged) judged = judge_files(options, engine, problem, sources, std::nullopt);
  options.json ? print_document(engine.sandbox.isolation(), judged->results) : print(judged->text);
  Exit exit = Exit::well;
  for (const Result& result : judged->results) exit = std::max(exit, exit_for(result.verdict));
  return exit;
}

}  // namespace

Subcommand run_command() {
  return subcommand("run", "Judge each file on a problem, and show why it failed",
                    "judge run problems/sos my_solution.cpp", run_files);
}

}  // namespace judge
