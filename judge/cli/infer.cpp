#include "base/formats/yaml_writer.h"
#include "base/log.h"
#include "base/text/encoding.h"
#include "cli/command.h"
#include "judging/prepared_problem.h"

namespace judge {
namespace {

struct InferOptions : RunningOptions {
  std::string problem;
  bool write = false;

  std::vector<Option> list() {
    return after({{"PROBLEM", "", "The problem's folder or zip", &problem, true},
                  {"--write", "", "Add the grammar to judge.yaml", &write}});
  }
};

// At the end, so that the file's comments stay. A grammar with no plan would make `generate` add tests of its own.
void add_to_judge_file(const Problem& problem, const std::string& grammar) {
  const fs::path path = problem.folder / "judge.yaml";
  const Yaml old = Yaml::load(path);
  const std::string before = fs::exists(path) ? read_text(path) : "";
  const bool is_one_line = trim(before).starts_with('{');
  std::string text = (is_one_line ? YamlOut(old).text(2) : before) + grammar;
  if (!old["tests"]) text += "tests: []  # remove this line to have `judge generate` make tests\n";
  Yaml::parse(text, path);
  publish_file(path, text);
}

Exit infer_for(const InferOptions& options) {
  const Problem problem = load_for_judging(options.problem);
  if (problem.tests.empty())
    throw InputError(problem.folder / "data", "there are no tests to read a grammar off",
                     "add some .in files under data/secret/");
  if (options.write && problem.unpacked)
    throw InputError(problem.id, "judge does not write into a zip", "unpack it first");
  if (options.write && problem.inputs.grammar)
    throw InputError(problem.folder / "judge.yaml", R"(it has an "input:" section already)",
                     "remove that, or leave out --write");
  Engine engine(options.engine());
  PreparedProblem prepared(engine, problem);
  const std::optional<std::string> grammar = prepared.inputs.inferred_grammar();
  if (options.json) print_document(engine.sandbox.isolation(), {}, {{"grammar", grammar}});
  if (!grammar) {
    print_error(problem.id +
                R"(: no structure was found that explains every input; write an "input:" section by hand)");
    return Exit::failed;
  }
  options.say(*grammar);
  if (options.write) add_to_judge_file(problem, *grammar);
  if (!prepared.inputs.validators().are_complete())
    log_warning("no input validator can confirm this grammar, so check it against the statement");
  return Exit::well;
}

}  // namespace

Subcommand infer_command() {
  return subcommand("infer", "Read the input grammar off a problem's tests", "judge infer package --write", infer_for);
}

}  // namespace judge
