#include "testgen/validate.h"

#include "cli/command.h"

namespace judge {
namespace {

Exit validate_files(const Arguments& arguments) {
  const Problem problem = load_problem(arguments.subject);
  const Grammar& grammar = grammar_for(problem, "validate");
  const Palette palette = Palette::for_standard_output();
  std::vector<Finding> all;
  for (const std::string& path : arguments.paths) {
    std::set<std::string> reached;
    const std::vector<Finding> findings = validate_file(grammar, path, reached);
    if (!arguments.json) print(findings_text(findings, palette));
    if (exit_for(findings) == Exit::well) arguments.say(palette.bold(path) + ": valid\n");
    append(all, findings);
  }
  if (arguments.json) print_document(std::nullopt, {}, {{"findings", all}});
  return exit_for(all);
}

}  // namespace

Subcommand validate_command() {
  return {"validate", "Check input files against the grammar", "judge validate problems/sos my_test.in",
          reporting({{"PROBLEM", "", "The problem's folder", &Arguments::subject, true},
                     {"FILE", "", "An input file", &Arguments::paths, true}}),
          validate_files};
}

}  // namespace judge
