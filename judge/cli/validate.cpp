#include "testgen/validate.h"

#include "cli/command.h"

namespace judge {
namespace {

struct ValidateOptions : RunningOptions {
  std::string problem;
  Strings files;

  std::vector<Option> list() {
    return after(
        {{"PROBLEM", "", "The problem's folder", &problem, true}, {"FILE", "", "An input file", &files, true}});
  }
};

Exit validate_files(const ValidateOptions& options) {
  const Problem problem = load_problem(options.problem);
  if (problem.inputs.validators.empty()) grammar_for(problem, "validate");
  std::optional<Engine> engine;  // A grammar alone needs no sandbox.
  std::optional<PreparedProblem> prepared;
  if (!problem.inputs.validators.empty()) prepared.emplace(engine.emplace(options.engine()), problem);
  const Palette palette = output_palette();
  std::vector<Finding> all;
  for (const std::string& path : options.files) {
    std::set<std::string> reached;
    std::vector<Finding> findings;
    if (problem.inputs.grammar) findings = validate_file(*problem.inputs.grammar, path, reached);
    if (prepared && exit_for(findings) == Exit::well) append(findings, ask_validators(*prepared, path));
    if (!options.json) print(findings_text(findings, palette));
    if (exit_for(findings) == Exit::well) options.say(palette.bold(path) + ": valid\n");
    append(all, findings);
  }
  if (options.json) print_document(std::nullopt, {}, {{"findings", all}});
  return exit_for(all);
}

}  // namespace

Subcommand validate_command() {
  return subcommand("validate", "Check input files against the grammar and the input validators",
                    "judge validate problems/sos my_test.in", validate_files);
}

}  // namespace judge
