#include "exchange/package_writer.h"

#include "base/store/resources.h"
#include "base/text/encoding.h"
#include "exchange/scaffold.h"
#include "exchange/validator_source.h"
#include "judging/test_run.h"
#include "problem/icpc/draft.h"
#include "problem/programs.h"
#include "report/markdown.h"

namespace judge {
namespace {

// A program that includes reference/ becomes a folder that holds those headers too.
void add_reference_headers(const fs::path& program) {
  std::string text;
  for (const fs::path& file : fs::is_directory(program) ? files_below(program) : std::vector<fs::path>{""})
    text += read_file(file.empty() ? program : program / file);
  std::vector<NamedFile> used;
  for (const NamedFile& header : resources_below("reference/")) {
    if (contains(text, "reference/" + header.name)) used.push_back({"reference/" + header.name, header.content});
  }
  if (used.empty()) return;
  const fs::path folder = fs::is_directory(program) ? program : fs::path(program).replace_extension();
  if (folder != program) {
    copy_tree(program, folder / program.filename());
    fs::remove(program);
  }
  write_files(folder, used);
}

// LaTeX is the one kind of source that both versions of the format, and all their tools, take.
void convert_statements(const Problem& problem, const fs::path& folder) {
  for (const fs::path& path : entries_of(folder)) {
    if (path.extension() != ".md" || !path.filename().native().starts_with("problem.")) continue;
    const std::string name = path.filename() == problem.statement.filename() ? markdown_latex(problem.name) : "";
    const std::string body = markdown_latex(with_constants(read_text(path), problem));
    write_file(fs::path(path).replace_extension(".tex"), fmt::format("\\problemname{{{}}}\n\n{}", trim(name), body));
    fs::remove(path);
  }
}

void copy_parts(const Problem& problem, const fs::path& to) {
  for (const char* part :
       {"statement", "problem_statement", "data", "submissions", "input_validators", "input_format_validators",
        "output_validator", "output_validators", "graders", "include", "attachments", "static_validator"}) {
    copy_tree(problem.folder / part, to / part);
  }
  convert_statements(problem, to / "statement");
  fs::remove(to / "data/generated.sha256");
  const auto copy_of = [&](const fs::path& path) { return to / path.lexically_relative(problem.folder); };
  for (const Test& test : problem.tests) {
    if (!test.answer.empty()) fs::remove(copy_of(test.answer));
    fs::remove(copy_of(test.input));
    const std::string name = contains(test.name, "/") ? test.name : "secret/" + test.name;
    write_file(to / "data" / (name + ".in"), open_data(test.input).content());
    write_file(to / "data" / (name + ".ans"), open_data(test.answer).content());
  }
  std::vector<fs::path> programs;
  programs.reserve(problem.examples.size());
  for (const Example& example : problem.examples) programs.push_back(example.path);
  if (problem.checking.testlib) {
    adapt_testlib(problem, to);
  } else {
    append(programs, problem.inputs.validators);
    append(programs, problem.checking.validators);
  }
  for (const fs::path& program : programs) add_reference_headers(copy_of(program));
  if (problem.inputs.grammar)
    write_files(to / "input_validators/grammar", validator_source(*problem.inputs.grammar, problem.scoring.groups));
}

Strings what_is_lost(const Problem& problem) {
  Strings notes;
  const Yaml own = Yaml::load(problem.folder / "judge.yaml");
  for (const auto& [key, loss] :
       {std::pair("languages", "its settings are lost"),
        std::pair("io", "solutions that use the named files will fail there"),
        std::pair("output", "the whole output is compared there"),
        std::pair("processes", "the other system's own rule applies"), std::pair("checks", "they are not made there"),
        std::pair("autograder", "it is not run there"), std::pair("build", "the other system compiles in its own way"),
        std::pair("requires", "it is not checked there"), std::pair("unit_tests", "they are not run there")}) {
    if (own[key]) notes.push_back(fmt::format(R"("{}" has no place in the package, so {})", key, loss));
  }
  if (std::ranges::any_of(problem.tests, [](const Test& test) { return test.settings.time_share != 1; }))
    notes.emplace_back("the package has one time limit, so every test set gets the longest");
  if (std::ranges::any_of(problem.tests, [](const Test& test) { return test.settings.exit_code != 0; }))
    notes.emplace_back(R"("exit_code" has no place in the package, so a solution that ends with one will fail there)");
  return notes;
}

// The flags of the whole problem, which is where DOMjudge reads them.
std::string common_flags(const Problem& problem) {
  if (problem.checking.testlib) return {};
  for (const Test& test : problem.tests) {
    if (test.settings.validator_arguments != problem.usual_settings().validator_arguments) {
      throw InputError(test.input,
                       "its validator flags differ from those of other tests, and DOMjudge takes one set for a problem",
                       "make them the same");
    }
  }
  return join(problem.usual_settings().validator_arguments, " ");
}

bool has_package_scoring(const Problem& problem) { return problem.scoring && !problem.scoring.is_weighted(); }

// Each version gets the keys that it defines, wherever this package had them.
YamlOut kept_legacy_spec(const Problem& problem, const Yaml& own) {
  YamlOut spec = YamlOut(own).remove({"output_validator_flags"});
  if (own["output_validator_flags"]) spec.set("validator_flags", own["output_validator_flags"]);
  if (problem.checking.testlib) spec.set("validation", validation_words(problem));
  return spec.set("limits", YamlOut(own["limits"]).remove({"time_limit"}).set("memory", problem.limits.memory.mib()));
}

YamlOut converted_legacy_spec(const Problem& problem, const Yaml& own, const fs::path& package) {
  if (has_package_scoring(problem) || !problem.constants.empty())
    throw InputError(problem.folder,
                     "scoring and constants of version 2025-09 cannot be put in the form that DOMjudge reads",
                     "use --to kattis");
  for (const fs::path& file : files_below(package / "data")) {
    if (file.extension() == ".yaml") fs::remove(package / "data" / file);
  }
  YamlOut spec = YamlOut::map({{"name", problem.name}, {"uuid", own["uuid"].text_or(new_uuid())}});
  if (!problem.credit.empty()) spec.set("source", problem.credit);
  for (const char* key : {"license", "rights_owner"}) {
    if (own[key]) spec.set(key, own[key]);
  }
  if (!problem.checking.validators.empty()) spec.set("validation", validation_words(problem));
  if (const std::string flags = common_flags(problem); !flags.empty()) spec.set("validator_flags", flags);
  YamlOut limits = YamlOut::map(
      {{"memory", problem.limits.memory.mib()}, {"output", std::max<std::int64_t>(problem.limits.output.mib(), 1)}});
  if (problem.checking.multi_pass) limits.set("validation_passes", problem.limits.passes);
  return spec.set("limits", limits);
}

YamlOut current_spec(const Problem& problem, const Yaml& own, const fs::path& package) {
  for (const Group& group : own["validator_flags"] ? problem.data.groups : std::vector<Group>{}) {
    const fs::path file = package / "data" / group.name / "test_group.yaml";
    write_file(file, YamlOut(Yaml::load(file)).set("output_validator_args", group.settings.validator_arguments).text());
  }
  YamlOut spec = YamlOut(own).remove({"validator_flags", "validation"}).set("uuid", own["uuid"].text_or(new_uuid()));
  return problem.checking.is_batch() && !problem.scoring ? spec : spec.set("type", type_words(problem));
}

void give_legacy_names(const fs::path& package) {
  if (fs::exists(package / "output_validator")) {
    make_folders(package / "output_validators");
    fs::rename(package / "output_validator", package / "output_validators/validator");
  }
  if (fs::exists(package / "statement") && !fs::exists(package / "problem_statement"))
    fs::rename(package / "statement", package / "problem_statement");
}

}  // namespace

WrittenPackage write_package(PreparedProblem& prepared, const fs::path& folder, bool as_legacy) {
  const Problem& problem = prepared.problem;
  require_test_data(problem);
  copy_parts(problem, folder);
  const auto [own, was_legacy] = IcpcSpec::load(problem.folder);
  WrittenPackage package{folder, as_legacy || was_legacy, {}, what_is_lost(problem)};
  const bool is_plainly_legacy =
      !as_legacy && !own["limits"]["time_limit"] && !fs::exists(folder / "data/secret/test_group.yaml");
  if (!package.legacy) {
    package.spec = current_spec(problem, own, folder);
  } else if (was_legacy && (has_package_scoring(problem) || is_plainly_legacy)) {
    package.spec = kept_legacy_spec(problem, own);
  } else {
    package.spec = converted_legacy_spec(problem, own, folder);
  }
  if (package.legacy) give_legacy_names(folder);
  if (problem.scoring.is_weighted()) write_groups(prepared, package);
  return package;
}

}  // namespace judge
