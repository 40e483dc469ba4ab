#include "course/served_problem.h"

#include "judging/autograded.h"
#include "problem/programs.h"
#include "report/statement/statement.h"

namespace judge {
namespace {

std::vector<fs::path> handouts_of(const Problem& problem) {
  std::vector<fs::path> files;
  if (problem.statement.extension() == ".pdf") files.push_back(problem.statement);
  const fs::path folder = problem.folder / "attachments";
  for (const fs::path& file : fs::is_directory(folder) ? files_below(folder) : std::vector<fs::path>{})
    files.push_back(folder / file);
  append(files, problem.attachments);
  return files;
}

std::vector<std::pair<std::string, std::string>> paste_names_of(const Problem& problem) {
  const LanguageTable& languages = problem.submissions.languages;
  std::vector<std::pair<std::string, std::string>> names;
  if (problem.autograder && problem.autograder->submit.size() == 1)
    return {{problem.autograder->submit.front(), problem.autograder->submit.front()}};
  if (problem.submissions.build) return {};  // The script asks for files by their names.
  for (const Language& language : languages.all()) {
    const std::string usual = (language.entry == EntryRule::java ? "Main" : "solution") + language.extensions.front();
    const UnitSuite* suite = problem.suite_for(language);
    if (languages.for_file(usual) != &language || !languages.allows(language) || find_on_path(language.tool).empty())
      continue;
    const Strings submit = provided_files_for(problem, language).submit;
    if (submit.size() == 1) names.emplace_back(submit.front(), fmt::format("{} ({})", language.name, submit.front()));
    if (suite == nullptr && problem.runs_programs()) names.emplace_back(usual, language.name);
  }
  return names;
}

// Other arguments than the samples' could be a secret.
const TestSettings* own_input_settings(const Problem& problem) {
  if (!problem.runs_programs() || !problem.checking.is_batch() || problem.tests.empty()) return nullptr;
  if (problem.has_open_surroundings(problem.tests.back())) return &problem.tests.back().settings;
  return problem.tests.front().is_sample() ? &problem.tests.front().settings : nullptr;
}

// Without what only messages, hints and authoring use.
Language as_it_grades(Language row) {
  row.name = row.install = row.smallest = row.hints = row.faster = "";
  row.aliases = row.version = row.warn = row.precompile = row.precompile_sanitized = {};
  row.mutates = row.optional = row.class_archives = row.fast_linker = false;
  return row;
}

}  // namespace

ServedProblem make_ready(PreparedProblem& prepared, Strings& notes) {
  const Problem& problem = prepared.problem;
  ServedProblem served{.statement = limits_and_samples(prepared),
                       .handouts = handouts_of(problem),
                       .paste_names = paste_names_of(problem),
                       .own_input = own_input_settings(problem)};
  for (const Test& test : problem.tests) {
    if (test.is_sample()) served.open_tests.push_back("data/" + test.name + ".in");
  }
  served.has_visible_units = std::ranges::any_of(problem.unit_tests, &Suite::shows_tests);
  if (problem.unit_tests.empty()) prepared.tests.members();
  if (!can_render_statement(problem)) return served;
  try {
    RenderedStatement statement = render_statement(prepared);
    served.statement = std::move(statement.view);
    served.has_mathematics = statement.has_mathematics;
    append(notes, statement.notes);
  } catch (const Error& error) {
    notes.push_back(fmt::format("the statement of {} is not shown: {}", problem.id, error.what()));
  }
  return served;
}

std::map<std::string, Digest> versions_of(PreparedProblem& prepared, const Digest& shared) {
  constexpr std::size_t length = 16;
  const Problem& problem = prepared.problem;
  const LanguageTable& languages = problem.submissions.languages;
  std::map<std::string, Digest> versions{{"", ":" + key_for(shared, languages.allowed_ids()).substr(0, length)}};
  for (const Language& language : languages.all()) {
    Hasher hasher;
    hasher.add(shared)
        .add(as_it_grades(language))
        .add(languages.allows(language))
        .add(included_files(problem, language));
    hasher.add(languages.for_file("a" + language.extensions.front()) == &language).add(problem.limits.compilation);
    if (const UnitSuite* suite = problem.suite_for(language))
      hasher.add(suite->framework->id)
          .add(suite->files)
          .add(suite->submit)
          .add(suite->visible)
          .add(suite->visible_files)
          .add(key_for(suite->brought, suite->libraries, suite->student_tests));
    if (problem.asks_for_tests())
      hasher.add(prepared.prepare({.files = {{"any", ""}}, .language = language.id}).digest());
    if (problem.submissions.build) hasher.add(problem.submissions.build);
    if (problem.unit_tests.empty()) hasher.add(prepared.tests.members());
    if (!problem.unit_tests.empty() && problem.inputs.grammar) hasher.add(read_file(problem.folder / "judge.yaml"));
    versions[language.id] = language.id + ":" + hasher.digest().substr(0, length);
  }
  return versions;
}

void compile_tools(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  for (const fs::path& validator : problem.checking.validators) prepared.tool(validator);
  if (problem.autograder && !autograder_total(prepared))
    throw InputError(problem.folder, "nothing says what the autograder's full marks are",
                     R"(make a problem of it with `judge new --from`, and state "points" or add an accepted solution)");
  if (!problem.scoring.grader.empty()) prepared.tool(problem.scoring.grader);
  for (const Language& language : problem.submissions.languages.all()) {
    prepared.provided_files(language);
    PreparedSuite* suite = problem.submissions.languages.for_file("a" + language.extensions.front()) == &language
                               ? prepared.suite_for(language)
                               : nullptr;
    if (suite != nullptr) suite->tests();
    if (suite != nullptr && !suite->suite.student_tests.file.empty()) suite->bugs();
  }
}

}  // namespace judge
