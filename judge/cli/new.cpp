#include "cli/command.h"
#include "exchange/scaffold.h"
#include "testgen/generate.h"

namespace judge {
namespace {

Exit start_problem(const Arguments& arguments) {
  const std::optional<Imported> imported =
      arguments.from.empty() ? std::nullopt : std::optional(import_problem(arguments.from));
  write_new_problem(arguments.subject, imported);
  if (!imported) {
    Engine engine(arguments.engine_options());
    const Generation made = generate_data(engine, load_problem(arguments.subject), GenerateMode::write);
    if (!made.findings.empty()) throw Fault(made.findings.front().text());
  }
  const Strings gaps = imported ? imported->gaps : Strings{};
  if (arguments.json) print_document(std::nullopt, {}, {{"not_recovered", gaps}});
  arguments.say(
      indented(fmt::format("Wrote {}. {}, then run `judge generate` and `judge verify` on it.", arguments.subject,
                           imported ? "Add a solution to submissions/accepted/ and a grammar to judge.yaml"
                                    : "Make its statement, sample, judge.yaml and solutions your own"),
               ""));
  if (!gaps.empty()) arguments.say("Not recovered:\n" + indented(join(gaps, "\n"), "  "));
  return Exit::well;
}

}  // namespace

Subcommand new_command() {
  return {"new", "Start a problem", "judge new problems/sum",
          running({{"DIR", "", "The new problem's folder", &Arguments::subject, true},
                   {"--from", "FILE", "Take what can be recovered from a page saved as text, or from JSON",
                    &Arguments::from}}),
          start_problem};
}

}  // namespace judge
