#include "problem/parts.h"

namespace judge {
namespace {

fs::path program_named(const Yaml& value, const std::string& name, const Problem& problem) {
  fs::path path = problem.folder / name;
  if (!is_within(full_path(path), full_path(problem.folder)) || !fs::exists(path))
    value.fail({R"(there is no "{}" in the problem's folder)", name}, "correct the path");
  return path;
}

}  // namespace

void read_judge_file(Problem& problem) {
  const Yaml file = Yaml::load(problem.folder / "judge.yaml");
  file.allow_only({"input", "tests", "oracle", "languages", "testlib", "encoding"});
  problem.encoding = read_encoding(file["encoding"]);
  problem.languages.customise(file["languages"]);

  if (file["input"]) problem.grammar = Grammar::read(file["input"]);
  problem.plan = problem.grammar && !file["tests"] ? default_plan(*problem.grammar, file["input"].place())
                                                   : read_plan(file["tests"], problem.grammar);
  for (std::size_t i = 0; i < problem.plan.size(); ++i) {
    if (!problem.plan[i].run.empty())
      program_named(file["tests"].items()[i]["run"], problem.plan[i].run.front(), problem);
  }

  if (const Yaml& oracle = file["oracle"]) {
    oracle.allow_only({"source", "where"});
    if (!problem.grammar)
      oracle.fail("an oracle needs a grammar, to tell which cases it can take", R"(add an "input:" section)");
    const Yaml& source = oracle.required("source", "oracle.cpp");
    problem.oracle = {program_named(source, source.text(), problem), problem.grammar->narrowed(oracle["where"])};
  }

  if (const Yaml& testlib = file["testlib"]) {
    testlib.allow_only({"checker", "interactor"});
    if (testlib.entries().size() != 1)
      testlib.fail(R"(give "checker" or "interactor")", "an interactor must give the verdict by itself");
    const Yaml& program = testlib.entries().front();
    problem.output_validators = {program_named(program, program.text(), problem)};
    problem.testlib = true;
    problem.interactive |= program.key() == "interactor";
  }
}

}  // namespace judge
