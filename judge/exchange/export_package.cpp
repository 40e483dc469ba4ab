#include "base/formats/archive.h"
#include "base/store/resources.h"
#include "base/text/encoding.h"
#include "exchange/export.h"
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

Strings copy_package(const Problem& problem, const fs::path& to) {
  require_test_data(problem);
  if (problem.checking.testlib)
    throw InputError(problem.folder / "judge.yaml", "other systems do not take a testlib program as it is",
                     "add an output validator that exits with 42 or 43");
  for (const char* part :
       {"statement", "problem_statement", "data", "submissions", "input_validators", "input_format_validators",
        "output_validator", "output_validators", "graders", "include", "attachments", "static_validator"}) {
    copy_tree(problem.folder / part, to / part);
  }
  convert_statements(problem, to / "statement");
  fs::remove(to / "data/generated.sha256");
  for (const Test& test : problem.tests) {
    const auto copy_of = [&](const fs::path& path) { return to / path.lexically_relative(problem.folder); };
    if (!test.answer.empty()) fs::remove(copy_of(test.answer));
    fs::remove(copy_of(test.input));
    const std::string name = contains(test.name, "/") ? test.name : "secret/" + test.name;
    write_file(to / "data" / (name + ".in"), open_data(test.input).content());
    write_file(to / "data" / (name + ".ans"), open_data(test.answer).content());
  }
  std::vector<fs::path> programs = problem.inputs.validators;
  append(programs, problem.checking.validators);
  for (const Example& example : problem.examples) programs.push_back(example.path);
  for (const fs::path& program : programs) add_reference_headers(to / program.lexically_relative(problem.folder));
  if (problem.inputs.grammar) write_files(to / "input_validators/grammar", validator_source(*problem.inputs.grammar));
  Strings notes;
  if (Yaml::load(problem.folder / "judge.yaml")["languages"])
    notes.emplace_back("the language settings of judge.yaml have no place in the package");
  if (problem.scoring.is_weighted())
    notes.emplace_back("the groups of judge.yaml have no place in the package, so their points are lost");
  return notes;
}

// The flags of the whole problem, which is where DOMjudge reads them.
std::string common_flags(const Problem& problem) {
  for (const Test& test : problem.tests) {
    if (test.settings.validator_arguments != problem.usual_settings().validator_arguments) {
      throw InputError(test.input,
                       "its validator flags differ from those of other tests, and DOMjudge takes one set for a problem",
                       "make them the same");
    }
  }
  return join(problem.usual_settings().validator_arguments, " ");
}

std::string legacy_spec(const Problem& problem) {
  const Yaml own = IcpcSpec::load(problem.folder).spec;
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
  return spec.set("limits", limits).text();
}

bool has_package_scoring(const Problem& problem) { return problem.scoring && !problem.scoring.is_weighted(); }

void convert_to_legacy(const Problem& problem, const fs::path& package) {
  if (has_package_scoring(problem) || !problem.constants.empty())
    throw InputError(problem.folder,
                     "scoring and constants of version 2025-09 cannot be put in the form that DOMjudge reads",
                     "use --to kattis");
  write_file(package / "problem.yaml", legacy_spec(problem));
  if (fs::exists(package / "output_validator")) {
    make_folders(package / "output_validators");
    fs::rename(package / "output_validator", package / "output_validators/validator");
  }
  if (fs::exists(package / "statement") && !fs::exists(package / "problem_statement"))
    fs::rename(package / "statement", package / "problem_statement");
  for (const fs::path& file : files_below(package / "data")) {
    if (file.extension() == ".yaml") fs::remove(package / "data" / file);
  }
}

}  // namespace

Strings export_kattis(PreparedProblem& prepared, const fs::path& out) {
  const Problem& problem = prepared.problem;
  const TempDir root;
  const fs::path package = root / problem.id;
  Strings notes = copy_package(problem, package);
  // Each version gets the keys that it defines, wherever this package had them.
  const auto [spec, legacy] = IcpcSpec::load(problem.folder);
  if (legacy && !spec["limits"]["time_limit"] && !fs::exists(package / "data/secret/test_group.yaml")) {
    write_file(package / "problem.yaml", YamlOut(spec).text());
  } else if (legacy) {
    convert_to_legacy(problem, package);
    notes.emplace_back("the legacy format has no key for the time limit, so Kattis will infer one");
  } else {
    write_file(
        package / "problem.yaml",
        YamlOut(spec).remove({"validator_flags", "validation"}).set("uuid", spec["uuid"].text_or(new_uuid())).text());
    for (const Group& group : spec["validator_flags"] ? problem.data.groups : std::vector<Group>{}) {
      const fs::path file = package / "data" / group.name / "test_group.yaml";
      write_file(file,
                 YamlOut(Yaml::load(file)).set("output_validator_args", group.settings.validator_arguments).text());
    }
  }
  publish_zip(root.path(), out);
  return notes;
}

Strings export_domjudge(PreparedProblem& prepared, const fs::path& out) {
  const Problem& problem = prepared.problem;
  const TempDir package;
  Strings notes = copy_package(problem, package.path());
  if (const IcpcSpec own = IcpcSpec::load(problem.folder); own.legacy && has_package_scoring(problem)) {
    write_file(package / "problem.yaml", YamlOut(own.spec).text());
  } else {
    convert_to_legacy(problem, package.path());
  }
  const std::string seconds = decimal(to_seconds(prepared.time_limit()), 3);
  write_file(package / "domjudge-problem.ini", "timelimit = " + seconds + "\n");
  if (problem.statement.extension() == ".md") {
    write_file(package / "problem.html", statement_html(prepared));
  } else if (problem.statement.empty() || problem.statement.extension() == ".tex") {
    notes.emplace_back(
        "DOMjudge shows a statement in PDF, HTML or text, and this problem has none; upload one beside the zip");
  } else {
    copy_tree(problem.statement, package / ("problem" + problem.statement.extension().string()));
  }
  publish_zip(package.path(), out);
  return notes;
}

}  // namespace judge
