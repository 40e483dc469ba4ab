#include "judging/autograded.h"

#include <fnmatch.h>
#include <set>
#include "base/text/unicode.h"
#include "judging/autograder_run.h"
#include "judging/result_cache.h"
#include "source/project/assembly.h"
#include "source/project/imports.h"

namespace judge {
namespace {

constexpr std::size_t longest_test_output = 4000;
constexpr std::size_t longest_test_name = 200;
constexpr std::size_t most_reported_tests = 10'000;

// "Sum (1).py" stands for sum.py. So does the only file of its kind, unless the script takes that by its own name.
const NamedFile* file_meant_as(const fs::path& wanted, const std::vector<NamedFile>& files, const Strings& submit) {
  std::vector<const NamedFile*> found;
  for (const NamedFile& file : files) {
    if (lower_extension(file.name) == lower_extension(wanted) && !has(submit, file.name)) found.push_back(&file);
  }
  const auto has_its_name = [&](const NamedFile* file) {
    return same_ignoring_case(fs::path(without_copy_number(file->name)).filename().native(),
                              wanted.filename().native());
  };
  keep_best(found, has_its_name);
  return found.size() == 1 && (submit.size() == 1 || has_its_name(found.front())) ? found.front() : nullptr;
}

// Throws a Fault if there is no report.
FullMarks marks_of_solution(PreparedProblem& prepared, const Example& solution) {
  const PreparedSource& source = prepared.prepared_solution(solution);
  if (!source.recipe) throw Fault("{} cannot be graded: {}", solution.name, source.refusal);
  ResultCache cache(prepared.engine, prepared.reuse, key_for(source.digest(), "full marks"),
                    [&] { return prepared.engine.compiler.toolchain(source.recipe->language).digest; });
  auto [most, earned, tests] = cache.recall("marks", [&] {
    const AutograderRun run = AutograderRun::of(prepared, *source.recipe, prepared.time_limit());
    if (!run.report)
      throw Fault("the autograder gives no result even for {}: {}\n{}", solution.name, run.why_no_report, run.said);
    if (run.report->points() <= 0)
      throw Fault("the autograder gives no points even to {}\n{}", solution.name,
                  run.report->tests.empty() ? run.report->output
                                            : clipped(run.report->tests.front().output, longest_test_output));
    Strings names;
    for (const AutograderReport::Test& test : run.report->tests) names.push_back(test.name);
    return std::tuple(std::max(run.report->most(), run.report->points()), run.report->points(), names);
  });
  cache.save();
  return {most, earned, std::move(tests)};
}

// A framework also finds the tests that a student has handed in. Returns whether one that passed may instead be one of
// the teacher's under another name.
bool keep_teachers_tests(AutograderReport& report, const Strings& teachers) {
  std::multiset<std::string> left(teachers.begin(), teachers.end());
  bool has_passed_stranger = false;
  std::vector<AutograderReport::Test> kept;
  for (const AutograderReport::Test& test : report.tests) {
    const auto known = left.find(test.name);
    has_passed_stranger |= known == left.end() && test.verdict == Verdict::AC;
    if (known == left.end()) continue;
    left.erase(known);
    kept.push_back(test);
  }
  // One that failed may say why the teacher's are missing.
  std::erase_if(report.tests, [](const AutograderReport::Test& test) { return test.verdict == Verdict::AC; });
  if (!kept.empty()) report.tests = std::move(kept);
  return has_passed_stranger && !left.empty();
}

TestResult without_report(const AutograderRun& run) {
  const Stop stop = run.outcome.ending.stop;
  Verdict verdict = stop == Stop::cpu || stop == Stop::wall ? Verdict::TLE : Verdict::RTE;
  if (stop == Stop::memory || stop == Stop::huge_request) verdict = Verdict::MLE;
  return {.name = "unit/autograder",
          .verdict = verdict,
          .message = "the autograder gives no result: " + run.why_no_report,
          .mismatch = Mismatch::no_report,
          .is_visible = true,
          .texts = RunTexts{.errors = run.said}};
}

std::vector<TestResult> tests_in(const AutograderReport& report, const Strings& visible) {
  std::vector<TestResult> tests;
  std::map<std::string, int> names;
  for (const AutograderReport::Test& test :
       std::span(report.tests).first(std::min(report.tests.size(), most_reported_tests))) {
    const std::string name = clipped(test.name.empty() ? "test" : first_line(test.name), longest_test_name);
    const int count = ++names[name];
    const auto names_it = [&](const std::string& glob) {
      return glob == name || ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
    };
    tests.push_back({.name = count == 1 ? "unit/" + name : fmt::format("unit/{}[{}]", name, count),
                     .verdict = test.verdict,
                     .message = clipped(trim(test.output), longest_test_output),
                     .is_visible = test.is_visible.value_or(std::ranges::any_of(visible, names_it)),
                     .score = test.points,
                     .worth = test.most});
  }
  return tests;
}

}  // namespace

PreparedSource prepare_for_autograder(const Problem& problem, Source source, const Language& language) {
  const Autograder& grader = *problem.autograder;
  Strings absent;
  for (const std::string& wanted : grader.submit) {
    if (holds_file(source.files, wanted)) continue;
    const NamedFile* file = file_meant_as(wanted, source.files, grader.submit);
    if (file != nullptr && fits_beside(wanted, source.files)) {
      const NamedFile renamed{wanted, file->content};
      source.files.erase(source.files.begin() + (file - source.files.data()));
      source.files.push_back(renamed);
    } else {
      absent.push_back(wanted);
    }
  }
  Recipe recipe({}, language.without_allowance(), {});
  recipe.layout = {.files = source.files};
  recipe.role = source.role;
  return {.recipe = recipe,
          .key = key_for(source.files, grader, problem.limits.memory),
          .missing = MissingFiles::of(absent, grader.submit, absent == grader.submit),
          .way = PreparedSource::Way::autograder};
}

const FullMarks& full_marks_of(PreparedProblem& prepared) {
  const FullMarks& marks = prepared.full_marks.get([&]() -> FullMarks {
    try {
      return marks_of_solution(prepared, *prepared.accepted().front());
    } catch (const Fault& failure) {
      return {.fault = failure.what()};
    }
  });
  if (!marks.fault.empty()) throw Fault(marks.fault);
  return marks;
}

std::optional<double> autograder_total(PreparedProblem& prepared) {
  const std::optional<double> stated = prepared.problem.autograder->points;
  if (prepared.accepted().empty()) return stated;
  return stated.value_or(full_marks_of(prepared).points);
}

void autograde(PreparedProblem& prepared, const PreparedSource& source, Result& result) {
  const std::optional<double> total = autograder_total(prepared);
  if (source.missing.is_fatal) {
    result.message = source.missing.message;
    return;
  }
  const AutograderRun run = AutograderRun::of(prepared, *source.recipe, result.time_limit);
  AutograderReport report = run.report.value_or(AutograderReport{});
  const bool has_other_tests = !report.has_own_scores && !prepared.accepted().empty() &&
                               keep_teachers_tests(report, full_marks_of(prepared).tests);
  result.tests = run.report ? tests_in(report, prepared.problem.autograder->visible) : std::vector{without_report(run)};
  const double most = total.value_or(report.most());
  if (most <= 0 && report.points() > 0)
    throw Fault(
        R"(the autograder gives {} points, but not out of how many; state "points" in judge.yaml, or add an accepted solution)",
        decimal(report.points()));
  const bool is_full = most > 0 && report.points() >= most - 1e-9;
  const auto has_failed = [](const TestResult& test) { return test.verdict != Verdict::AC; };
  if (result.tests.empty() || (!is_full && std::ranges::none_of(result.tests, has_failed))) {
    result.tests.push_back({.name = "unit/autograder",
                            .verdict = is_full ? Verdict::AC : Verdict::WA,
                            .message = fmt::format("it earns {} of {}", decimal(report.points()), decimal(most)),
                            .is_visible = true});
  }
  result.tests.front().cpu = run.outcome.used.cpu;
  result.tests.front().wall = run.outcome.used.wall;
  result.tests.front().memory = run.outcome.used.memory;
  const auto failed = std::ranges::find_if(result.tests, has_failed);
  result.verdict = failed == result.tests.end() ? Verdict::AC : failed->verdict;
  if (failed != result.tests.end())
    result.first_failure = {.message = failed->message,
                            .errors = failed->texts->errors,
                            .test = failed->name,
                            .level = failed->is_visible && run.report ? Feedback::samples : Feedback::full};
  if (!trim(report.output).empty())
    result.hints.push_back(
        {clipped(trim(report.output), longest_test_output), report.shows_output ? Feedback::samples : Feedback::full});
  if (run.report && !is_full && !run.said.empty())
    result.hints.push_back({"The autograder printed:\n" + run.said, Feedback::full});
  if (run.report && report.points() <= 0 && prepared.accepted().empty())
    result.tests.front().mismatch = Mismatch::unproven;
  const bool has_too_many = !report.has_own_scores && report.most() > most;
  if (has_other_tests || has_too_many) result.tests.front().mismatch = Mismatch::other_tests;
  result.points = report.points();
  result.groups = {{"", result.verdict, report.points(), most}};
  result.score = most > 0 ? std::clamp(report.points() / most, 0.0, 1.0) : 0;
}

}  // namespace judge
