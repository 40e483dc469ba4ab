#include "exchange/adoption.h"

#include "exchange/course_folder.h"
#include "exchange/scaffold.h"
#include "judging/judging.h"
#include "judging/test_run.h"
#include "problem/programs.h"

namespace judge {
namespace {

// Students' programs are slower than the teacher's, and so may be the machine that grades them.
constexpr int time_margin = 5;
constexpr Duration least_limit_for_tests = 2s;
constexpr Duration least_limit_for_autograder = 60s;

ProblemDraft draft_of(const CourseFolder& found, const LanguageTable& languages, const fs::path& exercise) {
  try {
    std::optional<ProblemDraft> draft = draft_with_autograder(found);
    if (!draft) draft = draft_with_unit_tests(found, languages);
    if (!draft) draft = draft_with_inputs(found, languages);
    if (draft) return std::move(*draft);
  } catch (const InputError& error) {
    throw error.at(exercise);
  }
  throw InputError(exercise, "it has no unit tests of a known framework, no run_autograder, and no inputs with answers",
                   R"(for a script of your own, write "autograder" in judge.yaml; see docs/own-tests.md)");
}

void write_draft(const fs::path& folder, const CourseFolder& found, const ProblemDraft& draft, Duration time_limit) {
  write_new_problem(folder, Imported{.time = time_limit, .statement = found.statement}, "batch");
  write_files(folder, draft.files);
  if (!draft.settings.empty()) write_file(folder / "judge.yaml", draft.settings);
}

std::optional<Result> try_solution(Engine& engine, const fs::path& folder) {
  const Problem problem = load_problem(folder);
  PreparedProblem prepared(engine, problem);
  if (prepared.accepted().empty()) return std::nullopt;
  return judge_all(engine, {{&prepared, load_example(*prepared.accepted().front(), problem)}}).front();
}

}  // namespace

Strings adopt_exercise(Engine& engine, const fs::path& exercise, const fs::path& folder) {
  require_new_folder(folder);
  const LanguageTable languages = LanguageTable::load();
  const CourseFolder found = CourseFolder::read(exercise, languages);
  ProblemDraft draft = draft_of(found, languages, exercise);
  const bool has_autograder = draft.settings.starts_with("autograder");
  const TempDir trial;
  write_draft(trial / found.name, found, draft, unhurried_limit * (has_autograder ? 10 : 1));
  const std::optional<Result> result = try_solution(engine, trial / found.name);

  Duration slowest{};
  for (const TestResult& test : result ? result->tests : std::vector<TestResult>{})
    slowest = std::max({slowest, own_time(test, result->allowance), test.wall / 2});
  const Duration limit = std::max<Duration>(has_autograder ? least_limit_for_autograder : least_limit_for_tests,
                                            std::chrono::ceil<std::chrono::seconds>(slowest * time_margin));
  if (!result) {
    draft.guesses.emplace_back("there is no solution; put one in submissions/accepted/");
  } else if (draft.is_solution_in_doubt && result->verdict != Verdict::AC) {
    for (NamedFile& file : draft.files) file.name = replace_all(file.name, solution_folder, "attachments/");
    draft.guesses.emplace_back(
        "the code beside the tests does not pass them, so it is starter code; put a solution in submissions/accepted/");
  } else {
    draft.guesses.push_back(draft.is_solution_in_doubt ? "the code beside the tests passes them, so it is the solution"
                                                       : "the solution is from " + found.solution_place);
  }
  draft.guesses.push_back("the time limit is " + to_string(limit));
  write_draft(folder, found, draft, limit);
  return draft.guesses;
}

}  // namespace judge
