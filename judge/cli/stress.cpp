#include "testgen/stress.h"

#include <random>

#include "cli/command.h"
#include "problem/load_submission.h"
#include "report/text.h"
#include "testgen/saved_tests.h"

namespace judge {
namespace {

struct StressOptions : RunningOptions {
  std::string problem;
  std::string file;
  std::string seconds;
  std::string seed;
  std::string save;
  bool slowest = false;

  std::vector<Option> list() {
    return after({{"PROBLEM", "", "The problem's folder", &problem, true},
                  {"FILE", "", "The solution to try", &file, true},
                  {"--seconds", "N", "How long to hunt (default: 10)", &seconds},
                  {"--seed", "N", "Repeat the hunt that printed this seed", &seed},
                  {"--slowest", "",
                   "Look for the input on which it takes longest (the default in time_limit_exceeded/)", &slowest},
                  {"--save", "NAME", "Add the input found to data/secret/", &save}});
  }
};

Exit stress_file(const StressOptions& options) {
  const Duration time =
      options.seconds.empty() ? 10s : from_seconds(number_flag("--seconds", options.seconds, 0.01, 1e6));
  const std::uint64_t seed =
      options.seed.empty() ? std::random_device()() : number_flag<std::uint64_t>("--seed", options.seed, 0, UINT64_MAX);
  const Problem problem = load_for_judging(options.problem);
  if (!options.save.empty()) require_free_test_name(problem, options.save);
  const Source source = load_submission(options.file, problem);
  Engine engine(options.engine());
  PreparedProblem prepared(engine, problem, {options.fresh});
  const auto should_be_slow = [&](const Example& example) {
    return example.bounds_time_above && full_path(example.path) == full_path(options.file);
  };
  const bool climbs = options.slowest || std::ranges::any_of(problem.examples, should_be_slow);
  const StressReport report = (climbs ? climb_to_worst_case : stress)(engine, prepared, source, seed, time);
  const Result& result = report.result;
  const Palette palette = output_palette();
  if (options.json)
    print_document(engine.sandbox.isolation(), {result},
                   {{"seed", seed},
                    {"inputs_tried", report.inputs_tried},
                    {"slowest_ms", report.slowest ? Json(to_milliseconds(*report.slowest)) : Json()}});
  if (report.slowest) {
    options.say(
        fmt::format("{}: {} on the slowest of {} (--seed {}); it took {} of the {} allowed, on an input of {}\n",
                    palette.bold(result.submission), palette.code(result.verdict),
                    counted(static_cast<std::size_t>(report.inputs_tried), "input"), seed, to_string(*report.slowest),
                    to_string(result.time_limit), to_string(bytes(result.counterexample->input.size()))));
  } else if (!options.json && result.verdict != Verdict::AC) {
    print(result_text(result, palette) + "\n");
  }
  if (result.verdict != Verdict::CE && !report.slowest) {
    options.say(fmt::format("{} in {} (--seed {})\n", result.counterexample ? "Found" : "No difference found",
                            counted(static_cast<std::size_t>(report.inputs_tried), "input"), seed));
  }
  if (result.counterexample && !options.save.empty()) {
    options.say(
        "Saved " +
        palette.bold(
            add_test(prepared, options.save, result.counterexample->input, result.counterexample->expected).native()) +
        "\n");
  }
  return exit_for(result.verdict);
}

}  // namespace

Subcommand stress_command() {
  return subcommand("stress", "Hunt for an input on which a file and the reference solution differ",
                    "judge stress problems/ladder my_solution.cpp --seconds 30", stress_file);
}

}  // namespace judge
