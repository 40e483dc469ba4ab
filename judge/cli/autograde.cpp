#include "gradebook/autograde.h"
#include "cli/command.h"

namespace judge {
namespace {

struct AutogradeOptions : ReportingOptions {
  std::string root;

  std::vector<Option> list() {
    return {{"ROOT", "", "The folder that holds source/, submission/ and results/", &root, true}};
  }
};

Exit autograde_root(const AutogradeOptions& options) {
  autograde(options.root);
  return Exit::well;
}

}  // namespace

Subcommand autograde_command() {
  return subcommand("autograde", "Grade one submission inside Gradescope; the exported autograder calls this",
                    "judge autograde /autograder", autograde_root);
}

}  // namespace judge
