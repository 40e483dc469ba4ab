#include "testgen/validate.h"

#include "cli/command.h"

namespace judge {
namespace {

struct ValidateOptions : ReportingOptions {
  std::string problem;
  Strings files;

  std::vector<Option> list() {
    return after(
        {{"PROBLEM", "", "The problem's folder", &problem, true}, {"FILE", "", "An input file", &files, true}});
  }
};

Exit validate_files(const ValidateOptions& options) {
  const Problem problem = load_problem(options.problem);
  const Grammar& grammar = grammar_for(problem, "validate");
  const Palette palette = output_palette();
  std::vector<Finding> all;
  for (const std::string& path : options.files) {
    std::set<std::string> reached;
    const std::vector<Finding> findings = validate_file(grammar, path, reached);
    if (!options.json) print(findings_text(findings, palette));
    if (exit_for(findings) == Exit::well) options.say(palette.bold(path) + ": valid\n");
    append(all, findings);
  }
  if (options.json) print_document(std::nullopt, {}, {{"findings", all}});
  return exit_for(all);
}

}  // namespace

Subcommand validate_command() {
  return subcommand("validate", "Check input files against the grammar", "judge validate problems/sos my_test.in",
                    validate_files);
}

}  // namespace judge
