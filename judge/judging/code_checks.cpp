#include "judging/code_checks.h"

#include "judging/instrumented_run.h"
#include "judging/test_run.h"
#include "source/scan/name_search.h"

namespace judge {
namespace {

constexpr std::size_t most_inputs_watched = 20;

// Finds memory that a program's own lines took and lost.
class LeakWatch {
 public:
  LeakWatch(PreparedProblem& prepared, const PreparedSource& source, Duration time_limit)
      : prepared_(prepared), source_(source), time_limit_(time_limit) {}

  // Empty if there is none. The size is left out, as a program could spell a secret in it.
  std::string leak_on(const Test& test) {
    if (!source_.recipe || (!test.unit.empty() && !source_.unit) || source_.recipe->language.sanitize.empty())
      return {};
    const Build& build = builds_.get(test.unit.empty() ? "program" : "unit", [&] {
      return prepared_.engine.compiler.build(source_.recipe_for(test).watching_leaks());
    });
    if (!build.program) return {};
    const Outcome outcome = run_instrumented(prepared_, *build.program, test, open_data(test.input), time_limit_);
    const std::vector<NamedFile> files = source_.own_files(test);
    for (const std::string_view line : lines_of(outcome.errors)) {
      for (const std::string_view place :
           line.starts_with("judge-leak ") ? split(line, '\t') : std::vector<std::string_view>{}) {
        const std::size_t colon = place.rfind(':');
        if (const auto own = SourceLine::at(place.substr(0, colon), place.substr(colon + 1), files))
          return fmt::format("{}: the memory that is allocated here is never freed, in: {}", own->place.text(),
                             own->code);
      }
    }
    return {};
  }

 private:
  PreparedProblem& prepared_;
  const PreparedSource& source_;
  Duration time_limit_;
  Memo<Build> builds_;
};

// Every unit test, and the smallest of the others.
std::vector<std::size_t> tests_to_watch(TestSet& tests, const Result& result) {
  std::vector<std::size_t> passed;
  for (std::size_t i = 0; i < tests.all.size(); ++i) {
    if (result.tests[i].verdict == Verdict::AC) passed.push_back(i);
  }
  std::ranges::stable_sort(passed, {}, [&](std::size_t i) { return tests.job(i).input.size(); });
  const auto units = std::ranges::count_if(passed, [&](std::size_t i) { return !tests.all[i].unit.empty(); });
  passed.resize(std::min(passed.size(), static_cast<std::size_t>(units) + most_inputs_watched));
  return passed;
}

}  // namespace

void check_forbidden_names(const Submission& submission, Result& result) {
  const Problem& problem = submission.prepared->problem;
  const Language* language = problem.submissions.languages.named(result.language);
  if (language == nullptr || result.tests.empty()) return;
  std::vector<NamedFile> files = submission.source.files;
  for (const NamedFile& given :
       problem.checks.empty() ? std::vector<NamedFile>{} : submission.prepared->provided_files(*language).files)
    std::erase_if(files, [&](const NamedFile& file) { return file.name == given.name; });
  for (const CodeCheck& check : problem.checks) {
    std::optional<Deduction> found;
    for (const std::string& name : check.forbidden) {
      const std::optional<NameUse> use = found && found->is_certain ? std::nullopt : find_use(name, files, *language);
      if (use)
        found = {fmt::format("{}:{}: {} is not allowed, in: {}", use->file, use->line, name, use->code),
                 check.cost,
                 use->is_certain,
                 Deduction::Kind::forbidden_name,
                 {use->file, static_cast<std::size_t>(use->line)}};
    }
    if (found) result.deductions.push_back(*found);
  }
}

void check_leaks(SubmissionProgram& program, TestSet& tests, ResultCache& cache, Result& result) {
  PreparedProblem& prepared = *program.submission.prepared;
  const std::vector<CodeCheck>& checks = prepared.problem.checks;
  const auto check = std::ranges::find(checks, Strings{}, &CodeCheck::forbidden);
  if (check == checks.end() || result.tests.size() != tests.all.size() || prepared.problem.checking.interactive) return;

  // A unit test that itself forgets to delete would be held against everyone.
  const Example* solution = program.source.suite != nullptr ? program.source.suite->solution() : nullptr;
  const bool excuses = solution != nullptr && program.submission.source.role == Role::submission;
  const PreparedSource nothing;
  const PreparedSource& accepted = excuses ? prepared.prepared_solution(*solution) : nothing;
  const std::vector<std::size_t> watched = tests_to_watch(tests, result);
  Hasher key;
  for (const std::size_t test : watched) key.add(tests.digest(test));
  const std::string leak = cache.recall(key.add("leaks").add(accepted.digest()).digest(), [&]() -> std::string {
    LeakWatch own(prepared, program.source, result.time_limit);
    LeakWatch teachers(prepared, accepted, result.time_limit);
    for (const std::size_t index : watched) {
      const Test& test = tests.all[index];
      if (std::string found = own.leak_on(test);
          !found.empty() && (test.unit.empty() || teachers.leak_on(test).empty()))
        return found;
    }
    return {};
  });
  if (!leak.empty())
    result.deductions.push_back({leak, check->cost, true, Deduction::Kind::leak, CodePlace::leading(leak)});
}

}  // namespace judge
