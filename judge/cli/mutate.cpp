#include "testgen/mutate.h"

#include "cli/command.h"

namespace judge {
namespace {

Exit mutate_problem(const Arguments& arguments) {
  const Problem problem = load_for_judging(arguments.subject);
  require_test_data(problem);
  Engine engine(arguments.engine_options());
  PreparedProblem prepared(engine, problem);
  const MutationReport report = [&] {
    ProgressBar bar("Mutants", !arguments.quiet);
    return mutate(prepared, [&](std::size_t done, std::size_t total) { bar.show(done, total); });
  }();
  const bool missed = report.count(MutantFate::Kind::missed) > 0;
  const Strings saved = arguments.save_all ? save_catching_inputs(problem, report) : Strings{};
  if (arguments.json)
    print_document(engine.sandbox.isolation(), {}, {{"mutants", mutation_json(report)}, {"saved", saved}});
  if (!arguments.json && (missed || !arguments.quiet)) print(mutation_text(report, Palette::for_standard_output()));
  for (const std::string& path : saved) arguments.say(indented("Saved " + path, ""));
  return missed ? Exit::failed : Exit::well;
}

}  // namespace

Subcommand mutate_command() {
  return {"mutate", "Measure the test data against small bugs planted in the accepted solutions",
          "judge mutate problems/sos",
          running({{"PROBLEM", "", "The problem's folder", &Arguments::subject, true},
                   {"--save", "", "Add the inputs that catch missed bugs to data/secret/", &Arguments::save_all}}),
          mutate_problem};
}

}  // namespace judge
