#include "testgen/generate.h"

#include "cli/command.h"

namespace judge {
namespace {

struct GenerateOptions : RunningOptions {
  Strings paths;
  bool check = false;
  bool plan = false;

  std::vector<Option> list() {
    return after({{"PATH", "", "A problem, or a folder above some (default: the current folder)", &paths},
                  {"--check", "", "Write nothing; fail if a file is not what would be written", &check},
                  {"--plan", "", "Only list the tests that are planned", &plan}});
  }
};

Exit print_plans(const GenerateOptions& options) {
  Json problems = Json::array();
  for (const fs::path& path : problems_at(options.paths)) {
    const Problem problem = load_problem(path);
    Json plan = Json::array();
    std::vector<Strings> rows;
    for (const PlannedTest& test : problem.inputs.plan) {
      rows.push_back({test.name, test.count > 1 ? counted(static_cast<std::size_t>(test.count), "file") : "",
                      printable_line(test.description())});
      plan.push_back({{"name", test.name}, {"count", test.count}, {"description", test.description()}});
    }
    problems.push_back({{"problem", path.string()}, {"plan", plan}});
    options.say(fmt::format("{}:\n{}", output_palette().bold(path.native()),
                            rows.empty() ? "  no tests are planned\n" : table(rows, "l")));
  }
  if (options.json) print_document(std::nullopt, {}, {{"problems", problems}});
  return Exit::well;
}

Exit generate_all(const GenerateOptions& options) {
  if (options.plan) return print_plans(options);
  const std::vector<fs::path> paths = problems_at(options.paths);
  Engine engine(options.engine());
  const Palette palette = output_palette();
  Json problems = Json::array();
  Exit exit = Exit::well;
  for (const fs::path& path : paths) {
    Generation made;
    try {
      made = generate_data(engine, load_problem(path), options.check ? GenerateMode::check : GenerateMode::write);
    } catch (const InputError& error) {
      if (paths.size() == 1) throw;
      made.findings = {Finding{Finding::Severity::unusable, "spec", error.diagnostic}};
    }
    exit = std::max(exit, exit_for(made.findings));
    problems.push_back({{"problem", path.string()},
                        {"passed", made.findings.empty()},
                        {"findings", made.findings},
                        {"written", made.written},
                        {"removed", made.removed}});
    if (!made.findings.empty() && !options.json)
      print(fmt::format("{}: {}\n{}", palette.bold(path.native()), palette.bad("nothing written"),
                        findings_text(made.findings, palette)));
    if (!made.findings.empty()) continue;
    const std::string oracle =
        made.oracle_cases > 0 ? fmt::format("; the oracle agrees on {}", counted(made.oracle_cases, "case")) : "";
    options.say(fmt::format("{}: {} written, {} removed, {} up to date{}\n", palette.bold(path.native()),
                            counted(made.written.size(), "file"), made.removed.size(), made.unchanged, oracle));
  }
  if (options.json) print_document(engine.sandbox.isolation(), {}, {{"problems", problems}});
  return exit;
}

}  // namespace

Subcommand generate_command() {
  return subcommand("generate", "Write test data from the grammar and the test plan, and any missing answer",
                    "judge generate problems/sos", generate_all);
}

}  // namespace judge
