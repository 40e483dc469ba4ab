#include "problem/judge_file.h"
#include "problem/scripts.h"
#include "problem/unit_suites.h"

namespace judge {
namespace {

fs::path program_named(const Yaml& value, const std::string& name, const Problem& problem) {
  fs::path path = problem.folder / name;
  if (!is_within(full_path(path), full_path(problem.folder)) || !fs::exists(path))
    value.fail({R"(there is no "{}" in the problem's folder)", name}, "correct the path");
  return path;
}

std::string working_file_name(const Yaml& value) {
  std::string name = value.text_or("");
  if (value && (name.find_first_not_of('.') == std::string::npos || contains(name, "/") || contains(name, "\\")))
    value.fail({R"("{}" is not a file's name)", name}, "give a name with no folder, as in numbers.txt");
  return name;
}

StreamRules read_streams(const Yaml& io, const Yaml& output, const StreamRules& of_package) {
  io.allow_only({"input", "output"});
  output.allow_only({"prompts", "compare", "words"});
  StreamRules streams{io ? working_file_name(io["input"]) : of_package.input_file,
                      io ? working_file_name(io["output"]) : of_package.output_file,
                      output["prompts"] && output["prompts"].choice({"compare", "ignore"}) == 1,
                      output["compare"] && output["compare"].choice({"tokens", "values"}) == 1,
                      output["words"].texts()};
  if (output["words"] && !streams.values_only) output["words"].fail(R"("words" needs "compare: values")", "add that");
  if (std::ranges::any_of(streams.words, [](const std::string& word) { return trim(word).empty(); }))
    output["words"].fail("one of the words is empty", "remove it");
  if (!streams.input_file.empty() || !streams.output_file.empty())
    streams.ignores_prompts = false;  // There can be none.
  return streams;
}

// Its tests are named so that its first glob, if it has one, holds them.
void plan_tests_for(const PointGroup& group, std::vector<PlannedTest>& plan) {
  std::string prefix = group.name + "-";
  std::ranges::replace_if(
      prefix, [](char c) { return !is_name_char(c); }, '-');
  if (!group.globs.empty()) {
    prefix = group.globs.front().substr(group.globs.front().starts_with("secret/") ? 7 : 0);
    if (!prefix.ends_with('*')) return;
    prefix.pop_back();
    if (!prefix.empty() && is_name_char(prefix.back())) prefix += "-";
  }
  if (!group.bounds || !is_test_name(prefix + "random")) return;
  std::vector<PlannedTest> added = group_plan(*group.bounds, prefix, group.written.place());
  for (const PlannedTest& own : plan) {
    if (!own.is_the_judges && contains(join(own.run, " "), "{seed}"))
      added.push_back({.name = prefix + "from-" + replace_all(own.name, "/", "-"),
                       .place = own.place,
                       .kind = own.kind,
                       .grammar = group.bounds,
                       .run = own.run,
                       .is_extra = true});
  }
  for (PlannedTest& test : added) {
    test.is_the_judges = true;
    if (std::ranges::count(plan, test.name, &PlannedTest::name) == 0) plan.push_back(std::move(test));
  }
}

CodeCheck read_check(const Yaml& entry) {
  entry.allow_only({"forbid", "leaks", "cost"});
  CodeCheck check{entry["forbid"].texts(), read_percent(entry.required("cost", "10%"))};
  if (check.forbidden.empty() != entry["leaks"].flag())
    entry.fail(R"(a check has either "forbid" or "leaks: true")", "give each an entry of its own");
  for (const std::string& name : check.forbidden) {
    if (std::ranges::none_of(name, is_name_char))
      entry["forbid"].fail({R"("{}" is not a name)", name}, "write one as in sorted or std::stack");
  }
  return check;
}

void narrow_languages(LanguageTable& table, const Yaml& languages) {
  Strings names;
  if (languages.is_map()) {
    table.customise(languages);
    for (const Yaml& language : languages.entries()) names.push_back(language.key());
  } else {
    names = languages.words();
  }
  for (const std::string& name : names) {
    if (table.named(name) == nullptr) languages.fail({R"(unknown language "{}")", name}, suggestion(name, table.ids()));
  }
  if (!names.empty()) table.allow_only(names);
}

void refuse_keys_beside_autograder(const Yaml& file, const ProblemSettings& settings) {
  for (const char* key : {"input", "tests", "groups", "unit_tests", "build", "io", "output", "checks"}) {
    const bool is_allowed = std::string_view(key) == "checks" && !contains(file[key].canonical(), "leaks");
    if (file[key] && !is_allowed)
      file[key].fail({R"("{}" does not apply, as the autograder does all the testing)", key}, "keep one of them");
  }
  if (settings.groups)
    settings.groups.fail(R"("groups" does not apply, as the autograder gives the points)", "remove it");
}

}  // namespace

void read_judge_file(Problem& problem, const ProblemSettings& settings) {
  const Yaml file = Yaml::load(problem.folder / "judge.yaml");
  file.allow_only({"input", "tests", "oracle", "languages", "testlib", "encoding", "groups", "io", "output",
                   "unit_tests", "checks", "processes", "requires", "build", "autograder"});
  file["requires"].allow_only({"python"});
  problem.submissions.python_packages = file["requires"]["python"].words();
  if (file["processes"]) problem.limits.processes = static_cast<int>(file["processes"].integer(1, most_processes));
  problem.submissions.encoding = file["encoding"] ? read_encoding(file["encoding"]) : settings.encoding;
  problem.submissions.languages.customise(file["languages"]);
  narrow_languages(problem.submissions.languages, settings.languages);
  read_autograder(file["autograder"], problem);
  if (problem.autograder) refuse_keys_beside_autograder(file, settings);
  read_unit_suites(file["unit_tests"], problem);

  for (const Yaml& entry : file["checks"].items()) {
    if (!entry["leaks"] || entry["leaks"].flag() || entry["forbid"]) problem.checks.push_back(read_check(entry));
  }
  read_build(file["build"], problem);
  problem.streams = read_streams(file["io"], file["output"], problem.streams);
  if (file["input"]) problem.inputs.grammar = Grammar::read(file["input"]);
  problem.inputs.plan = problem.inputs.grammar && !file["tests"]
                            ? default_plan(*problem.inputs.grammar, file["input"].place())
                            : read_plan(file["tests"], problem.inputs.grammar);
  for (const Yaml& entry : file["tests"].items()) {
    if (entry.is_map() && entry["run"]) program_named(entry["run"], entry["run"].words().front(), problem);
  }
  for (const PointGroup& group : problem.inputs.plan.empty()
                                     ? std::vector<PointGroup>{}
                                     : read_point_groups(file["groups"], problem.inputs.grammar))
    plan_tests_for(group, problem.inputs.plan);
  if (const Yaml& groups = settings.groups ? settings.groups : file["groups"])
    problem.scoring.groups = read_point_groups(groups, problem.inputs.grammar);
  if (const Yaml& oracle = file["oracle"]) {
    oracle.allow_only({"source", "where"});
    if (!problem.inputs.grammar)
      oracle.fail("an oracle needs a grammar, to tell which cases it can take", R"(add an "input:" section)");
    const Yaml& source = oracle.required("source", "oracle.cpp");
    problem.inputs.oracle = {program_named(source, source.text(), problem),
                             problem.inputs.grammar->narrowed(oracle["where"])};
  }

  if (const Yaml& testlib = file["testlib"]) {
    testlib.allow_only({"checker", "interactor"});
    if (testlib.entries().empty()) testlib.fail(R"(give "checker", "interactor" or both)");
    problem.checking.validators.clear();
    for (const Yaml* program : {&testlib["interactor"], &testlib["checker"]}) {
      if (*program) problem.checking.validators.push_back(program_named(*program, program->text(), problem));
    }
    problem.checking.testlib = true;
    problem.checking.interactive |= static_cast<bool>(testlib["interactor"]);
  }
}

}  // namespace judge
