#include "judging/planted_bugs.h"

#include "judging/judging.h"
#include "problem/programs.h"
#include "source/mutants.h"

namespace judge {
namespace {

constexpr std::size_t tried_for_each_taken = 3;

std::vector<PlantedBug> evenly_spread(const std::vector<PlantedBug>& all, std::size_t most) {
  const std::size_t count = std::min(all.size(), most);
  std::vector<PlantedBug> some;
  some.reserve(count);
  for (std::size_t i = 0; i < count; ++i) some.push_back(all[i * all.size() / count]);
  return some;
}

std::vector<PlantedBug> mutants_in(const Source& solution, const Language& language) {
  std::vector<PlantedBug> bugs;
  for (std::size_t i = 0; i < solution.files.size(); ++i) {
    const NamedFile& file = solution.files[i];
    for (const Mutant& mutant :
         language.owns(file.name) ? mutants_of(file.content, language.syntax) : std::vector<Mutant>{}) {
      bugs.push_back({solution, fmt::format("{}:{}: {}, in: {}", file.name, mutant.line, mutant.change,
                                            trim(lines_of(file.content)[mutant.line - 1]))});
      bugs.back().source.files[i].content = mutant.text;
    }
  }
  return bugs;
}

std::vector<PlantedBug> those_caught(PreparedProblem& prepared, std::vector<PlantedBug> bugs) {
  std::vector<Submission> submissions;
  submissions.reserve(bugs.size());
  for (const PlantedBug& bug : bugs) submissions.push_back({&prepared, bug.source});
  std::vector<PlantedBug> caught;
  auto bug = bugs.begin();
  for (const Result& result :
       judge_all(prepared.engine, submissions, {.reuse = prepared.reuse, .extent = Extent::first_failure})) {
    if (result.verdict == Verdict::JE) throw Fault(result.message);
    if (result.verdict == Verdict::WA || result.verdict == Verdict::RTE) caught.push_back(std::move(*bug));
    ++bug;
  }
  return caught;
}

}  // namespace

std::vector<PlantedBug> plant_bugs_for_students(PreparedProblem& prepared, PreparedSuite& suite) {
  const Problem& problem = prepared.problem;
  const Example* solution = suite.solution();
  if (solution == nullptr) throw Fault("students' tests need a solution to run on; add one to submissions/accepted/");
  const Source right = load_example(*solution, problem);
  if (!those_caught(prepared, {{right}}).empty())
    throw Fault("{} fails the problem's own tests; run `judge verify`", solution->name);
  std::vector<PlantedBug> wrong;
  for (const Example& example : problem.examples) {
    if (!example.is_accepted() && prepared.prepared_solution(example).suite == &suite)
      wrong.push_back({load_example(example, problem), example.name});
  }
  std::vector<PlantedBug> bugs = those_caught(prepared, wrong);
  const std::size_t wanted = suite.suite.student_tests.mutants;
  const std::vector<PlantedBug> mutants = mutants_in(right, *language_of(right, problem.submissions.languages));
  append(bugs, evenly_spread(those_caught(prepared, evenly_spread(mutants, wanted * tried_for_each_taken)), wanted));
  if (bugs.empty())
    throw Fault("there is no bug for students' tests to catch; add a solution to submissions/wrong_answer/");
  return bugs;
}

}  // namespace judge
