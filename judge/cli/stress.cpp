#include "testgen/stress.h"

#include <random>

#include "cli/command.h"
#include "judging/own_input.h"
#include "report/text.h"
#include "testgen/generate.h"

namespace judge {
namespace {

Exit stress_file(const Arguments& arguments) {
  const Duration time =
      arguments.seconds.empty() ? 10s : from_seconds(number_flag("--seconds", arguments.seconds, 0.01, 1e6));
  const std::uint64_t seed = arguments.seed.empty()
                                 ? std::random_device()()
                                 : number_flag<std::uint64_t>("--seed", arguments.seed, 0, UINT64_MAX);
  const Problem problem = load_for_judging(arguments.subject);
  if (!arguments.save.empty()) require_free_test_name(problem, arguments.save);
  const Source source = load_submission(arguments.second, problem);
  Engine engine(arguments.engine_options());
  PreparedProblem prepared(engine, problem);
  const StressReport report = stress(prepared, source, seed, time);
  const Result& result = report.result;
  const Palette palette = Palette::for_standard_output();
  if (arguments.json)
    print_document(engine.sandbox.isolation(), {result}, {{"seed", seed}, {"inputs_tried", report.inputs_tried}});
  if (!arguments.json && result.verdict != Verdict::AC) print(result_text(result, palette) + "\n");
  if (result.verdict != Verdict::CE) {
    arguments.say(fmt::format("{} in {} (--seed {})\n", result.counterexample ? "Found" : "No difference found",
                              counted(static_cast<std::size_t>(report.inputs_tried), "input"), seed));
  }
  if (result.counterexample && !arguments.save.empty()) {
    arguments.say(
        "Saved " +
        palette.bold(
            add_test(problem, arguments.save, result.counterexample->input, result.counterexample->expected).native()) +
        "\n");
  }
  return exit_for(result.verdict);
}

}  // namespace

Subcommand stress_command() {
  return {"stress", "Hunt for an input on which a file and the reference solution differ",
          "judge stress problems/ladder my_solution.cpp --seconds 30",
          running({{"PROBLEM", "", "The problem's folder", &Arguments::subject, true},
                   {"FILE", "", "The solution to try", &Arguments::second, true},
                   {"--seconds", "N", "How long to hunt (default: 10)", &Arguments::seconds},
                   {"--seed", "N", "Repeat the hunt that printed this seed", &Arguments::seed},
                   {"--save", "NAME", "Add the input found to data/secret/", &Arguments::save}}),
          stress_file};
}

}  // namespace judge
