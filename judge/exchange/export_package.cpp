#include "base/formats/archive.h"
#include "exchange/package_writer.h"
#include "report/statement/statement.h"

namespace judge {
namespace {

// DOMjudge keeps only the base name of each file of a validator, and only the top files of a solution.
void flatten(const fs::path& program) {
  std::vector<fs::path> nested = fs::is_directory(program) ? files_below(program) : std::vector<fs::path>{};
  std::erase_if(nested, [](const fs::path& file) { return !file.has_parent_path(); });
  for (const fs::path& file : nested) {
    if (fs::exists(program / file.filename()))
      throw InputError(program.filename() / file,
                       "DOMjudge puts a program's files in one folder, where two would have this name", "rename one");
    fs::rename(program / file, program / file.filename());
  }
  for (const fs::path& entry : nested.empty() ? nested : entries_of(program)) {
    if (fs::is_directory(entry)) {
      fs::remove_all(entry);
      continue;
    }
    std::string text = read_file(entry);
    for (const fs::path& file : nested)
      text = replace_all(text, '"' + file.string() + '"', '"' + file.filename().string() + '"');
    write_file(entry, text);
  }
}

Strings lost_in_domjudge(const Problem& problem) {
  Strings notes;
  if (std::ranges::any_of(problem.tests, [](const Test& test) { return !test.settings.arguments.empty(); }))
    notes.emplace_back(R"(DOMjudge ignores the tests' "args", so solutions that need them will fail there)");
  if (std::ranges::any_of(problem.tests, [](const Test& test) { return !test.files.empty(); }))
    notes.emplace_back("DOMjudge ignores the tests' .files folders, so solutions that read them will fail there");
  if (!visible_entries(problem.folder / "include").empty())
    notes.emplace_back("DOMjudge ignores include/, so solutions that need its files will fail there");
  if (problem.scoring.is_graded())
    notes.emplace_back(
        R"(DOMjudge gives a group's "accept_score" once, runs no grader, and hands no settings down to inner groups; check the scores there)");
  return notes;
}

void write_domjudge_statement(PreparedProblem& prepared, WrittenPackage& package) {
  const Problem& problem = prepared.problem;
  if (problem.statement.extension() == ".pdf") return copy_tree(problem.statement, package.folder / "problem.pdf");
  try {
    const RenderedStatement statement = render_statement(prepared);
    append(package.notes, statement.notes);
    fs::remove(package.folder /
               "problem_statement/problem.html");  // DOMjudge would take it first, without its figures.
    write_file(package.folder / "problem.html", statements_page({statement}));
  } catch (const Error& error) {
    package.notes.push_back("the zip has no statement that DOMjudge can show, so upload one beside it: " +
                            error.diagnostic.advice());
  }
}

}  // namespace

Strings export_kattis(PreparedProblem& prepared, const fs::path& out) {
  const Problem& problem = prepared.problem;
  const TempDir root;
  std::string name = lower(problem.id);  // The format allows only letters and digits.
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  WrittenPackage package = write_package(prepared, root / (name.empty() ? "problem" : name), false);
  if (package.legacy && problem.limits.time)
    package.notes.emplace_back("the legacy format has no key for the time limit, so Kattis will infer one");
  if (problem.statement.extension() == ".html")
    package.notes.emplace_back("Kattis takes no statement in HTML; add one made with `judge export --to pdf`");
  write_file(package.folder / "problem.yaml", package.spec.text());
  publish_zip(root.path(), out);
  return package.notes;
}

Strings export_domjudge(PreparedProblem& prepared, const fs::path& out) {
  const Problem& problem = prepared.problem;
  if (problem.checking.validators.size() > 1 && !problem.checking.testlib)
    throw InputError(problem.checking.validators.back(), "DOMjudge takes one output validator", "join them");
  const TempDir folder;
  WrittenPackage package = write_package(prepared, folder.path(), true);
  append(package.notes, lost_in_domjudge(problem));
  for (const fs::path& validator : entries_of(folder / "output_validators")) flatten(validator);
  for (const fs::path& kind : visible_entries(folder / "submissions")) {
    for (const fs::path& solution : visible_entries(kind)) flatten(solution);
  }
  for (const fs::path& file : files_below(folder / "data")) {  // It refuses an empty one.
    if (file.extension() == ".yaml" && !Yaml::load(folder / "data" / file)) fs::remove(folder / "data" / file);
  }
  // In "validation" it understands one word after "custom". It takes any number in "type".
  const Checking& checking = problem.checking;
  if (!checking.is_batch() && (problem.scoring || (checking.interactive && checking.multi_pass)))
    package.spec.set("type", join(type_words(problem), " "));
  write_file(folder / "problem.yaml", package.spec.text());
  write_file(folder / "domjudge-problem.ini", "timelimit = " + decimal(to_seconds(prepared.time_limit()), 3) + "\n");
  write_domjudge_statement(prepared, package);
  publish_zip(folder.path(), out);
  return package.notes;
}

}  // namespace judge
