#include "judging/suite_trial.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

// A student whose every test hangs waits for so many more time limits than there are tests.
constexpr std::size_t most_runs_together = 3;
constexpr std::size_t kept_of_errors = 1200;

RunVerdict verdict_for(TestEnd end, const std::string& message) {
  switch (end) {
    case TestEnd::passed: return {};
    case TestEnd::failed: return {Verdict::WA, message};
    case TestEnd::crashed: return {Verdict::RTE, message};
    case TestEnd::timed_out: return {Verdict::TLE, message};
    case TestEnd::skipped: return {Verdict::WA, "the test was skipped, so it did not pass"};
    default: return {Verdict::RTE, "the program ended before the test did, as it does when exit() is called"};
  }
}

TestResult with_credit(TestResult result, const ReportedTest& test) {
  if (result.verdict == Verdict::WA) result.score_multiplier = test.share;
  return result;
}

const ReportedTest* test_in(const SuiteReport& report, const std::string& key) {
  const auto found = std::ranges::find(report.tests, key, &ReportedTest::key);
  return found == report.tests.end() ? nullptr : &*found;
}

// The student's code can change how many cases a function has. The teacher's last case stands for any beyond it, and
// one that is missing stands for all that there are.
Strings cases_for(const ListedTest& listed, const SuiteReport& report) {
  Strings own;
  Strings all;
  for (const ReportedTest& test : report.tests) {
    if (function_in(test.key) != function_in(listed.key)) continue;
    const bool is_extra = position_in(test.key) >= listed.cases;
    if (test.key == listed.key || (is_extra && listed.is_last)) own.push_back(test.key);
    all.push_back(test.key);
  }
  return all.empty() ? Strings{listed.key} : (own.empty() ? all : own);
}

}  // namespace

SuiteTrial::SuiteTrial(Program& program, const Suite& suite, const RunRules& rules, Duration time_limit, bool doubts)
    : program_(program),
      suite_(suite),
      rules_(rules),
      limits_(time_limit, rules.memory, rules.output, program.language().allowance),
      brief_limits_(
          RunLimits(time_limit, rules.memory, rules.output, program.language().allowance, Overrun::brief).enforced),
      doubts_(doubts) {}

SuiteReport SuiteTrial::run(SuiteRun::Mode mode, const Strings& keys) const {
  Pool::stop_if_cancelled();
  const bool is_alone = mode == SuiteRun::Mode::only;
  SuiteRun run = suite_run(suite_, rules_, is_alone ? limits_.enforced : brief_limits_);
  run.mode = mode;
  run.keys = keys;
  run.laps = is_alone ? 0 : most_laps;
  if (mode == SuiteRun::Mode::apart) run.around.processes = std::min(run.around.processes + 1, most_processes);
  SuiteReport report = run(program_);
  run.has_machine_alone = is_alone && needs_quiet_rerun(limits_, report.outcome);
  return run.has_machine_alone ? run(program_) : report;
}

SuiteTrial::Runs SuiteTrial::run_together() const {
  Runs runs;
  Strings left_out;
  while (runs.together.size() < most_runs_together) {
    const SuiteReport& report = runs.together.emplace_back(run(SuiteRun::Mode::except, left_out));
    const auto last = std::ranges::find(report.tests, TestEnd::cut_off, &ReportedTest::end);
    const bool may_have_more = suite_.framework->lists_as_it_runs ||
                               std::ranges::count(report.tests, TestEnd::not_reached, &ReportedTest::end) > 0;
    if (last == report.tests.end() || !may_have_more) break;
    left_out.push_back(last->key);
  }
  // Every test would meet the same end before it started, so one run speaks for all.
  if (!runs.together.front().is_loaded) runs.apart = run(SuiteRun::Mode::only, {});

  Strings failed;
  for (const ReportedTest& test : runs.together.back().tests) {
    if (test.has_failed() && test.key != runs.together.back().first_started) failed.push_back(test.key);
  }
  if (doubts_ && suite_.framework->can_run_apart && failed.size() > 1) runs.apart = run(SuiteRun::Mode::apart, failed);
  return runs;
}

TestResult SuiteTrial::judged(const Outcome& outcome, const RunVerdict& frameworks) const {
  RunVerdict verdict = run_verdict(limits_, outcome, {program_.language().out_of_memory, program_.static_memory()});
  if (verdict.verdict == Verdict::AC) verdict = frameworks;
  TestResult result{.verdict = verdict.verdict,
                    .cpu = outcome.used.cpu,
                    .wall = outcome.used.wall,
                    .memory = outcome.used.memory,
                    .message = verdict.message,
                    .near_limit = is_near_limit(limits_, outcome)};
  if (result.verdict == Verdict::AC) return result;
  result.texts = RunTexts{.errors = clipped(outcome.errors, kept_of_errors), .refused = outcome.refused};
  result.level_limited = outcome.level_limited;
  return result;
}

TestResult SuiteTrial::judged_alone(const SuiteReport& report, const std::string& key) const {
  const ReportedTest* test = test_in(report, key);
  const SharedFailure* shared = report.failure_around(key);
  if (test != nullptr && test->has_failed())
    return with_credit(judged(report.outcome, verdict_for(test->end, test->message)), *test);
  if (shared != nullptr) return judged(report.outcome, verdict_for(shared->end, shared->message));
  if (!report.is_done) return judged(report.outcome, verdict_for(TestEnd::cut_off, ""));
  return judged(report.outcome, verdict_for(test != nullptr ? test->end : TestEnd::skipped, ""));
}

TestResult SuiteTrial::result_of_case(const Runs& runs, const std::string& key) const {
  if (!runs.together.front().is_loaded && !runs.apart.is_loaded) return judged_alone(runs.apart, key);
  std::optional<TestResult> failure;  // Among the other tests.
  bool is_told_in_full = false;
  bool follows_no_failure = false;
  for (const SuiteReport& report : runs.together) {
    const ReportedTest* test = test_in(report, key);
    const SharedFailure* shared = report.failure_around(key);
    if (test == nullptr || test->end < TestEnd::passed) {
      if (shared == nullptr || !shared->is_early) continue;
      const Outcome early{.errors = report.errors_before_tests,
                          .refused = report.outcome.refused,
                          .level_limited = report.outcome.level_limited};
      return judged(early, verdict_for(shared->end, shared->message));
    }
    if (shared != nullptr && !test->has_failed()) continue;
    const Outcome own{.used = test->used, .errors = test->errors.value_or("")};
    failure = with_credit(judged(own, verdict_for(test->end, test->message)), *test);
    if (failure->verdict == Verdict::AC) return *failure;
    const ReportedTest* again = test_in(runs.apart, key);
    const bool fails_alone = key == report.first_started || (again != nullptr && again->has_failed());
    const bool is_ordinary = failure->verdict == Verdict::WA || failure->verdict == Verdict::RTE;
    follows_no_failure |= is_ordinary && test == &*std::ranges::find_if(report.tests, &ReportedTest::has_failed) &&
                          &report == runs.together.data();
    is_told_in_full = is_ordinary && test->errors && report.outcome.refused.empty();
    if (is_told_in_full && (fails_alone || !doubts_)) return *failure;
  }
  TestResult alone = judged_alone(run(SuiteRun::Mode::only, {key}), key);
  if (alone.verdict == Verdict::AC && follows_no_failure) alone.mismatch = Mismatch::only_alone;
  if (!failure || alone.verdict == Verdict::AC || alone.verdict == Verdict::JE) return alone;
  // Alone, it may only lack what earlier tests set up, so the framework's own run has the word.
  return is_told_in_full || failure->verdict != alone.verdict ? *failure : alone;
}

TestResult SuiteTrial::result_of(const ListedTest& test) {
  const Runs& runs = runs_.get([this] { return run_together(); });
  TestResult result;
  const SuiteReport& first = runs.together.front();
  const bool lists_all = first.is_done || !suite_.framework->lists_as_it_runs;
  for (const std::string& key : lists_all ? cases_for(test, first) : Strings{test.key}) {
    result = result_of_case(runs, key);
    if (result.verdict != Verdict::AC) break;
  }
  return result;
}

}  // namespace judge
