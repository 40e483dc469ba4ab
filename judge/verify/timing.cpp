#include "verify/timing.h"

#include "base/text/unicode.h"
#include "judging/judging.h"
#include "judging/test_run.h"
#include "problem/programs.h"
#include "report/console.h"

namespace judge {
namespace {

constexpr std::size_t slowest_tests_shown = 3;

void add_solutions(Engine& engine, PreparedProblem& prepared, bool Example::*wanted, const Request& request,
                   Timing& timing) {
  const Problem& problem = prepared.problem;
  std::vector<Submission> submissions;
  const std::size_t first = timing.solutions.size();
  for (const Example& example : problem.examples) {
    Source source = load_example(example, problem);
    const Language* language = language_of(source, problem.submissions.languages);
    if (!(example.*wanted) || language == nullptr || !engine.compiler.absence_of(*language).empty()) continue;
    submissions.push_back({&prepared, std::move(source)});
    timing.solutions.push_back({&example});
  }
  std::vector<Result> results = judge_all(engine, submissions, request);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].verdict == Verdict::JE) throw Fault(results[i].message);
    std::ranges::stable_sort(results[i].tests, std::greater(),
                             [](const TestResult& test) { return std::pair(test.verdict == Verdict::TLE, test.cpu); });
    timing.solutions[first + i].result = std::move(results[i]);
  }
}

}  // namespace

Duration Timing::Solution::slowest() const {
  if (was_stopped()) return result.time_limit;
  return result.tests.empty() ? Duration{} : own_time(result.tests.front(), result.allowance);
}

Timing time_solutions(Engine& engine, PreparedProblem& prepared, std::optional<Duration> patience,
                      const Progress& progress) {
  const ProblemLimits& limits = prepared.problem.limits;
  Timing timing;
  add_solutions(engine, prepared, &Example::bounds_time_below,
                {.reuse = prepared.reuse, .time_limit = unhurried_limit, .progress = progress}, timing);
  if (timing.solutions.empty())
    throw InputError(prepared.problem.folder / "submissions/accepted", "there is no solution to time", "add one");
  timing.least =
      scaled(std::ranges::max(timing.solutions, {}, &Timing::Solution::slowest).slowest(), limits.accepted_margin);
  timing.patience = patience.value_or(std::max<Duration>(
      {10s, std::chrono::ceil<std::chrono::seconds>(timing.least * 8), limits.time.value_or(0s) * 2}));
  add_solutions(
      engine, prepared, &Example::bounds_time_above,
      {.reuse = prepared.reuse, .extent = Extent::first_failure, .time_limit = timing.patience, .progress = progress},
      timing);
  for (const Timing::Solution& solution : timing.solutions) {
    const Duration most = scaled(solution.slowest(), 1 / limits.too_slow_margin);
    const bool is_timed =
        solution.result.verdict == Verdict::AC || solution.was_stopped();  // One that fails first stops no limit.
    if (solution.example->bounds_time_above && is_timed && (!timing.most || most < *timing.most))
      std::tie(timing.most, timing.may_be_more) = std::pair(most, solution.was_stopped());
  }
  return timing;
}

std::string timing_text(const Timing& timing, const PreparedProblem& prepared) {
  const ProblemLimits& limits = prepared.problem.limits;
  std::vector<Strings> rows;
  for (const Timing::Solution& solution : timing.solutions) {
    const Result& result = solution.result;
    Strings& row = rows.emplace_back(
        Strings{printable_line(solution.example->name),
                solution.was_stopped() || result.verdict == Verdict::AC ? "" : std::string(code_of(result.verdict))});
    for (const TestResult& test : std::span(result.tests).first(std::min(result.tests.size(), slowest_tests_shown)))
      row.push_back(fmt::format("{} on {}",
                                test.verdict == Verdict::TLE ? "over " + to_string(result.time_limit)
                                                             : to_string(own_time(test, result.allowance)),
                                printable_line(test.name)));
  }
  std::string text = table(rows, "l") + fmt::format(
                                            "\nThe limit should be at least {} times the slowest right solution, and a "
                                            "slow one should take {} times the limit.\n",
                                            decimal(limits.accepted_margin), decimal(limits.too_slow_margin));
  if (!timing.separates())
    return text + fmt::format(
                      "No limit keeps both margins: it would have to be at least {} and at most {}. Add a harder test; "
                      "`judge stress --slowest` looks for one.\n",
                      to_string(timing.least), to_string(*timing.most));
  text += timing.most ? fmt::format("Any limit from {} to {}{} separates them.", to_string(timing.least),
                                    to_string(*timing.most), timing.may_be_more ? ", and perhaps more," : "")
                      : fmt::format("Any limit from {} on will do, as no solution in time_limit_exceeded/ was timed.",
                                    to_string(timing.least));
  const auto fits = [&](Duration limit) { return limit >= timing.least && (!timing.most || limit <= *timing.most); };
  const Duration round = prepared.limit_for(scaled(timing.least, 1 / limits.accepted_margin));
  if (limits.time && fits(*limits.time))
    return text + fmt::format(" The stated {} is one of those.\n", to_string(*limits.time));
  return text + (fits(round) ? fmt::format(" Take {}.\n", to_string(round))
                             : fmt::format(" None is a multiple of {}, so set a finer \"time_resolution\".\n",
                                           to_string(limits.time_resolution)));
}

}  // namespace judge
