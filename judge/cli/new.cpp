#include "base/formats/archive.h"
#include "base/text/unicode.h"
#include "cli/command.h"
#include "exchange/adoption.h"
#include "exchange/scaffold.h"
#include "testgen/generate.h"
#include "verify/verify.h"

namespace judge {
namespace {

struct NewOptions : RunningOptions {
  std::string folder;
  std::string from;
  std::string kind;

  std::vector<Option> list() {
    return after(
        {{"DIR", "", "The new problem's folder", &folder, true},
         {"--from", "PATH", "A folder or zip of your own tests, or a problem's page saved as text or JSON", &from},
         {"--template", "KIND", "The kind of problem to start from (default: batch)", &kind, false, template_names}});
  }
};

Exit start_from_exercise(const NewOptions& options) {
  Engine engine(options.engine());
  const Strings guesses = adopt_exercise(engine, options.from, options.folder);
  options.say(printable(
      fmt::format("Wrote {}. Check these guesses:\n{}\n", options.folder, indented(join(guesses, "\n"), "  "))));
  const Verification verification = verify_problem(engine, options.folder, {});
  options.say(verification_text(verification, output_palette()));
  if (options.json)
    print_document(engine.sandbox.isolation(), verification.results,
                   {{"guesses", guesses}, {"findings", verification.list.findings}});
  return exit_for(verification.list.findings);
}

Exit start_problem(const NewOptions& options) {
  if (!options.from.empty() && !options.kind.empty())
    throw InputError(nowhere, "--from and --template each say what to start from", "give one of them");
  if (fs::is_directory(options.from) || is_archive_name(options.from)) return start_from_exercise(options);
  const std::optional<Imported> imported =
      options.from.empty() ? std::nullopt : std::optional(import_problem(options.from));
  write_new_problem(options.folder, imported, options.kind.empty() ? "batch" : options.kind);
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
