#include "cli/command.h"
#include "judging/judging.h"
#include "judging/own_input.h"
#include "report/text.h"

namespace judge {
namespace {

// An AC may prove less than it seems to.
std::string text_for(const Result& result, const Problem& problem, bool own_input) {
  std::string text = result_text(result, Palette::for_standard_output());
  if (result.verdict != Verdict::AC) return text;
  if (!own_input)
    return std::ranges::all_of(problem.tests, &Test::is_sample)
               ? text + "Only samples were run; secret tests may still fail.\n"
               : text;
  if (problem.tests.front().answer.empty())
    text = indented(result.submission + ": it ran, but the problem has no solution to check it against", "");
  return text + "\nOutput:\n" + indented(result.tests.front().output, "  ");
}

Exit run_files(const Arguments& arguments) {
  Problem problem = load_for_judging(arguments.subject);
  if (!arguments.input.empty() && !arguments.tests.empty())
    throw InputError(nowhere, "--input and --test each choose what to run", "give one of them");
  if (arguments.input.empty()) require_test_data(problem);
  picked_tests(problem, arguments.tests);
  std::vector<Source> sources;
  for (const std::string& path : arguments.paths) sources.push_back(load_submission(path, problem));
  Engine engine(arguments.engine_options());
  const TempDir scratch;
  if (!arguments.input.empty()) problem = with_own_input(engine, problem, arguments.input, scratch);
  PreparedProblem prepared(engine, problem);
  std::vector<Submission> submissions;
  submissions.reserve(sources.size());
  for (Source& source : sources) submissions.push_back({&prepared, std::move(source)});
  const std::vector<Result> results =
      judge_all(engine, submissions, {.shrink = !arguments.no_shrink, .tests = arguments.tests});

  Exit exit = Exit::well;
  for (const Result& result : results) {
    exit = std::max(exit, exit_for(result.verdict));
    if (arguments.json || (arguments.quiet && result.verdict == Verdict::AC)) continue;
    print((&result == results.data() ? "" : "\n") + text_for(result, problem, !arguments.input.empty()));
  }
  if (arguments.json) print_document(engine.sandbox.isolation(), results);
  return exit;
}

}  // namespace

Subcommand run_command() {
  return {"run", "Judge each file on a problem, and show why it failed", "judge run problems/sos my_solution.cpp",
          running({{"PROBLEM", "", "The problem's folder or zip", &Arguments::subject, true},
                   {"FILE", "", "A source file, or a folder that is one program", &Arguments::paths, true},
                   {"--test", "NAME", "Run only this test, group or glob; may be repeated", &Arguments::tests},
                   {"--input", "FILE", "Run on this input of your own instead", &Arguments::input},
                   {"--no-shrink", "", "Do not look for a smallest failing input", &Arguments::no_shrink}}),
          run_files};
}

}  // namespace judge
