#include "cli/command.h"
#include "verify/timing.h"

namespace judge {
namespace {

struct TimeOptions : RunningOptions {
  std::string problem;
  std::string up_to;

  std::vector<Option> list() {
    return after(
        {{"PROBLEM", "", "The problem's folder or zip", &problem, true},
         {"--up-to", "SECONDS", "How long a slow solution may run on one test (default: at least 10)", &up_to}});
  }
};

Exit time_problem(const TimeOptions& options) {
  const Problem problem = load_for_judging(options.problem);
  require_test_data(problem);
  const std::optional<Duration> patience =
      options.up_to.empty() ? std::nullopt
                            : std::optional(from_seconds(number_flag("--up-to", options.up_to, 0.1, 3600.0)));
  Engine engine(options.engine());
  PreparedProblem prepared(engine, problem, {options.fresh});
  const Timing timing = time_solutions(engine, prepared, patience, ProgressBar("Timing", !options.quiet).callback());
  std::vector<Result> results;
  for (const Timing::Solution& solution : timing.solutions)
    results.emplace_back(solution.result).submission = solution.example->name;
  if (options.json) {
    print_document(engine.sandbox.isolation(), results,
                   {{"separates", timing.separates()},
                    {"least_limit_ms", to_milliseconds(timing.least)},
                    {"most_limit_ms", timing.most ? Json(to_milliseconds(*timing.most)) : Json()}});
  } else if (!options.quiet || !timing.separates()) {
    print(timing_text(timing, prepared));
  }
  return timing.separates() ? Exit::well : Exit::failed;
}

}  // namespace

Subcommand time_command() {
  return subcommand("time", "Time the solutions, and give the range of limits that separates them",
                    "judge time problems/sos", time_problem);
}

}  // namespace judge
