#include "testgen/mutate.h"

#include "cli/command.h"

namespace judge {
namespace {

struct MutateOptions : RunningOptions {
  std::string problem;
  bool save = false;

  std::vector<Option> list() {
    return after({{"PROBLEM", "", "The problem's folder", &problem, true},
                  {"--save", "", "Add the inputs that catch missed bugs to data/secret/", &save}});
  }
};

Exit mutate_problem(const MutateOptions& options) {
  const Problem problem = load_for_judging(options.problem);
  require_test_data(problem);
  Engine engine(options.engine());
  PreparedProblem prepared(engine, problem, {options.fresh});
  const MutationReport report = [&] {
    ProgressBar bar("Mutants", !options.quiet);
    return mutate(engine, prepared, bar.callback());
  }();
  const bool missed = report.count(MutantFate::Kind::missed) > 0;
  const Strings saved = options.save ? save_catching_inputs(prepared, report) : Strings{};
  if (options.json)
    print_document(engine.sandbox.isolation(), {}, {{"mutants", mutation_json(report)}, {"saved", saved}});
  if (!options.json && (missed || !options.quiet)) print(mutation_text(report, output_palette()));
  for (const std::string& path : saved) options.say(indented("Saved " + path, ""));
  return missed ? Exit::failed : Exit::well;
}

}  // namespace

Subcommand mutate_command() {
  return subcommand("mutate", "Measure the test data against small bugs planted in the accepted solutions",
                    "judge mutate problems/sos", mutate_problem);
}

}  // namespace judge
