#include "cli/command.h"
#include "exchange/scaffold.h"
#include "testgen/generate.h"

namespace judge {
namespace {

struct NewOptions : RunningOptions {
  std::string folder;
  std::string from;

  std::vector<Option> list() {
    return after({{"DIR", "", "The new problem's folder", &folder, true},
                  {"--from", "FILE", "Take what can be recovered from a page saved as text, or from JSON", &from}});
  }
};

Exit start_problem(const NewOptions& options) {
  const std::optional<Imported> imported =
      options.from.empty() ? std::nullopt : std::optional(import_problem(options.from));
  write_new_problem(options.folder, imported);
  if (!imported) {
    Engine engine(options.engine());
    const Generation made = generate_data(engine, load_problem(options.folder), GenerateMode::write);
    if (!made.findings.empty()) throw Fault(made.findings.front().text());
  }
  const Strings gaps = imported ? imported->gaps : Strings{};
  if (options.json) print_document(std::nullopt, {}, {{"not_recovered", gaps}});
  options.say(indented(fmt::format("Wrote {}. {}, then run `judge generate` and `judge verify` on it.", options.folder,
                                   imported ? "Add a solution to submissions/accepted/ and a grammar to judge.yaml"
                                            : "Make its statement, sample, judge.yaml and solutions your own"),
                       ""));
  if (!gaps.empty()) options.say("Not recovered:\n" + indented(join(gaps, "\n"), "  "));
  return Exit::well;
}

}  // namespace

Subcommand new_command() { return subcommand("new", "Start a problem", "judge new problems/sum", start_problem); }

}  // namespace judge
