#include "verify/verify.h"

#include "cli/command.h"

namespace judge {
namespace {

Exit verify_all(const Arguments& arguments) {
  const std::vector<fs::path> paths = arguments.problem_paths();
  Engine engine(arguments.engine_options());
  const Palette palette = Palette::for_standard_output();
  std::vector<Checklist> lists;
  std::vector<Result> results;
  Json problems = Json::array();
  Strings failed;
  Exit exit = Exit::well;
  for (const fs::path& path : paths) {
    Verification verification = verify_problem(engine, path);
    Checklist& list = verification.list;
    for (Finding& finding : list.findings)
      finding.severity =
          std::max(finding.severity, arguments.strict ? Finding::Severity::failure : Finding::Severity::warning);
    if (!arguments.json && (!arguments.quiet || !list.passed())) print(verification_text(verification, palette) + "\n");
    if (!list.passed()) failed.push_back(list.subject);
    exit = std::max(exit, exit_for(list.findings));
    problems.push_back({{"problem", list.subject}, {"passed", list.passed()}, {"findings", list.findings}});
    if (arguments.json) append(results, verification.results);
    lists.push_back(std::move(list));
  }
  arguments.say(fmt::format("{} of {} passed{}\n", paths.size() - failed.size(), counted(paths.size(), "problem"),
                            failed.empty() ? "" : palette.bad("; failed: " + join(failed, ", "))));
  if (arguments.json) print_document(engine.sandbox.isolation(), results, {{"problems", problems}});
  if (!arguments.junit.empty()) publish_file(arguments.junit, junit_xml(lists));
  report_to_github(lists, arguments.json ? Sink([](std::string_view line) { fmt::print(stderr, "{}", line); })
                                         : Sink(print_verbatim));
  return exit;
}

}  // namespace

Subcommand verify_command() {
  return {"verify", "Check problems: the spec, the data, and each solution's verdict",
          "judge verify problems --junit verify.xml",
          running({{"PATH", "", "A problem, or a folder above some (default: the current folder)", &Arguments::paths},
                   {"--strict", "", "Fail on warnings too", &Arguments::strict},
                   {"--junit", "FILE", "Write JUnit XML as well", &Arguments::junit}}),
          verify_all};
}

}  // namespace judge
