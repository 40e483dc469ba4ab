#include "gradebook/autograde.h"
#include "cli/command.h"

namespace judge {

Subcommand autograde_command() {
  return {"autograde",
          "Grade one submission inside Gradescope; the exported autograder calls this",
          "judge autograde /autograder",
          {{"ROOT", "", "The folder that holds source/, submission/ and results/", &Arguments::subject, true}},
          [](const Arguments& arguments) {
            autograde(arguments.subject);
            return Exit::well;
          }};
}

}  // namespace judge
