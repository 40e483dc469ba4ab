#include "verify/verify.h"

#include "base/text/unicode.h"
#include "cli/command.h"

namespace judge {
namespace {

struct VerifyOptions : RunningOptions {
  Strings paths;
  bool strict = false;
  bool fail_fast = false;
  std::string junit;

  std::vector<Option> list() {
    return after({{"PATH", "", "A problem, or a folder above some (default: the current folder)", &paths},
                  {"--strict", "", "Fail on warnings too", &strict},
                  {"--fail-fast", "", "Stop a solution at the first test that settles its verdict", &fail_fast},
                  {"--junit", "FILE", "Write JUnit XML as well", &junit}});
  }
};

Exit verify_all(const VerifyOptions& options) {
  const std::vector<fs::path> paths = problems_at(options.paths);
  Engine engine(options.engine());
  const Palette palette = output_palette();
  std::vector<Checklist> lists;
  std::vector<Result> results;
  Json problems = Json::array();
  Strings failed;
  Exit exit = Exit::well;
  for (const fs::path& path : paths) {
    Verification verification = verify_problem(
        engine, path,
        {.reuse = {options.fresh},
         .extent = options.fail_fast ? Extent::for_verdict : Extent::all,
         .progress = ProgressBar(printable_line(full_path(path).filename().native()), !options.quiet).callback()});
    Checklist& list = verification.list;
    for (Finding& finding : list.findings)
      finding.severity = std::max(finding.severity, options.strict && !finding.is_advice ? Finding::Severity::failure
                                                                                         : Finding::Severity::warning);
    if (!options.json && (!options.quiet || !list.passed())) print(verification_text(verification, palette) + "\n");
    if (!list.passed()) failed.push_back(list.subject);
    exit = std::max(exit, exit_for(list.findings));
    problems.push_back({{"problem", list.subject}, {"passed", list.passed()}, {"findings", list.findings}});
    if (options.json) append(results, verification.results);
    lists.push_back(std::move(list));
  }
  options.say(fmt::format("{} of {} passed{}\n", paths.size() - failed.size(), counted(paths.size(), "problem"),
                          failed.empty() ? "" : palette.bad("; failed: " + join(failed, ", "))));
  if (options.json) print_document(engine.sandbox.isolation(), results, {{"problems", problems}});
  if (!options.junit.empty()) publish_file(options.junit, junit_xml(lists));
  report_to_github(
      lists, options.json ? Sink([](std::string_view line) { fmt::print(stderr, "{}", line); }) : Sink(print_verbatim));
  return exit;
}

}  // namespace

Subcommand verify_command() {
  return subcommand("verify", "Check problems: the spec, the data, and each solution's verdict",
                    "judge verify problems --junit verify.xml", verify_all);
}

}  // namespace judge
