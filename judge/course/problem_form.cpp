#include "course/problem_form.h"

#include "base/os/process.h"
#include "check/rules.h"
#include "gradebook/similar_work.h"
#include "problem/programs.h"

namespace judge {
namespace {

bool is_editors_backup(const fs::path& file) {
  const std::string name = file.filename();
  return name.ends_with('~') || name.starts_with('#') || has(file, "__pycache__") ||
         has(Strings{".bak", ".orig", ".swp"}, lower_extension(file));
}

// With `is_free`, the file may have any name, and so may the teacher's start for it, as long as that says what it is.
std::string starter_for(const fs::path& name, bool is_free, const Problem& problem,
                        const std::vector<NamedFile>& given) {
  for (const NamedFile& file : given) {
    const fs::path own = fs::path(file.name).filename();
    const bool says_so = has(Strings{"starter", "template", "skeleton", "main", "solution", lower(problem.id)},
                             lower(own.stem().native()));
    const bool fits = own == name.filename() || (is_free && says_so && own.extension() == name.extension());
    if (fits && fs::exists(problem.folder / "attachments" / file.name)) return file.content;
  }
  return "";
}

std::string comparison_in_words(const Problem& problem) {
  if (problem.checking.interactive) return "Your program talks with the judge's, so flush its output after each line.";
  if (!problem.checking.validators.empty())
    return "A program checks your output, as there may be more than one right answer.";
  const Rules rules = Rules::from(problem.usual_settings().validator_arguments);
  std::string text =
      problem.streams.values_only
          ? "Only the values in your output are compared with the answer."
          : fmt::format("Your output is compared with the answer word by word. Spacing {}, and letter case {}.",
                        rules.space_change_sensitive ? "matters" : "does not matter",
                        rules.case_sensitive ? "matters" : "does not matter");
  if (rules.tolerant())
    text +=
        fmt::format(" A number may be off by {}.",
                    decimal(std::max(rules.absolute_tolerance.value_or(0), rules.relative_tolerance.value_or(0)), 15));
  return text + (problem.streams.ignores_prompts ? " Prompts are ignored." : "");
}

}  // namespace

std::string usual_file_name(const Language& language) {
  return (language.entry == EntryRule::java ? "Main" : "solution") + language.extensions.front();
}

std::vector<Handout> handouts_of(const Problem& problem) {
  std::vector<Handout> handouts;
  if (problem.statement.extension() == ".pdf") handouts.push_back({problem.statement.filename(), problem.statement});
  const fs::path folder = problem.folder / "attachments";
  for (const fs::path& file : fs::is_directory(folder) ? files_below(folder) : std::vector<fs::path>{}) {
    if (!is_editors_backup(file)) handouts.push_back({file, folder / file});
  }
  for (const fs::path& file : problem.attachments) handouts.push_back({file.filename(), file});
  return handouts;
}

std::vector<EditorChoice> editor_choices_of(const Problem& problem) {
  const std::vector<NamedFile> given = starter_code_of(problem);
  std::vector<EditorChoice> choices;
  const auto add = [&](const std::string& label, const Strings& names, bool is_free) {
    EditorChoice& choice = choices.emplace_back(EditorChoice{label, {}, is_free});
    for (const std::string& name : names) choice.files.push_back({name, starter_for(name, is_free, problem, given)});
  };
  if (problem.autograder && !problem.autograder->submit.empty())
    add(join(problem.autograder->submit, ", "), problem.autograder->submit, false);
  if (problem.submissions.build || !choices.empty()) return choices;  // A script asks for files by their names.
  const LanguageTable& languages = problem.submissions.languages;
  for (const Language& language : languages.all()) {
    const std::string usual = usual_file_name(language);
    if (languages.for_file(usual) != &language || !languages.allows(language) || find_on_path(language.tool).empty())
      continue;
    const Strings submit = provided_files_for(problem, language).submit;
    if (!submit.empty()) add(fmt::format("{} ({})", language.name, join(submit, ", ")), submit, false);
    if (problem.suite_for(language) == nullptr && problem.runs_programs()) add(language.name, {usual}, true);
  }
  return choices;
}

Strings rules_in_words(const Problem& problem) {
  Strings needed;
  if (problem.autograder && !problem.autograder->submit.empty())
    needed.push_back(join(problem.autograder->submit, " and "));
  for (const UnitSuite& suite : problem.unit_tests) {
    if (!suite.submit.empty()) needed.push_back(join(suite.submit, " and "));
  }
  Strings rules{
      fmt::format("Hand in {}.", needed.empty() ? "one program, in one file or several" : join(needed, ", or "))};
  if (!problem.unit_tests.empty()) rules.emplace_back("Unit tests call your code.");
  if (problem.autograder) rules.emplace_back("Your teacher's own script checks it.");
  if (problem.runs_programs()) rules.push_back(comparison_in_words(problem));
  return rules;
}

}  // namespace judge
