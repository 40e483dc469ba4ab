#include "course/served_problem.h"

#include "judging/autograded.h"
#include "problem/programs.h"
#include "report/statement/statement.h"

namespace judge {
namespace {

// Relative to the problem's page, so that it holds wherever the site is.
std::optional<std::string> handout_link(const ServedProblem& served, const std::string& problem,
                                        const std::string& written) {
  const fs::path wanted = fs::path(replace_all(written, "%20", " ")).lexically_normal();
  for (std::size_t i = 0; i < served.handouts.size(); ++i) {
    const fs::path name = served.handouts[i].name;
    if (wanted == name || wanted == "attachments" / name || wanted == "../attachments" / name)
      return fmt::format("./{}/handouts/{}", problem, i);
  }
  return std::nullopt;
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
                       .editor_choices = editor_choices_of(problem),
                       .rules = rules_in_words(problem),
                       .own_input = own_input_settings(problem)};
  for (const Test& test : problem.tests) {
    if (test.is_sample()) served.open_tests.push_back("data/" + test.name + ".in");
  }
  served.has_visible_units = std::ranges::any_of(problem.unit_tests, &Suite::shows_tests);
  if (problem.unit_tests.empty()) prepared.tests.members();
  if (!can_render_statement(problem)) return served;
  try {
    RenderedStatement statement =
        render_statement(prepared, std::bind_front(handout_link, std::cref(served), problem.id));
    served.statement = std::move(statement.view);
    served.has_mathematics = statement.has_mathematics;
    for (const std::string& note : statement.notes) notes.push_back(fmt::format("{}: {}", problem.id, note));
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
