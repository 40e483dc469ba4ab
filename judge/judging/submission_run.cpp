#include "judging/submission_run.h"

#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "judging/autograded.h"
#include "judging/code_checks.h"
#include "judging/format1.h"
#include "judging/judging.h"
#include "judging/scoring.h"
#include "judging/student_tests.h"
#include "judging/test_order.h"
#include "judging/test_run.h"

namespace judge {
namespace {

std::string excerpt_of(const Snapshot& file) {
  constexpr std::size_t excerpt_size = 600;
  return clipped(plain_data(file.open()).head(bytes(excerpt_size + 8)), excerpt_size);
}

// One run gives most unit tests their results, so it goes first, or the other threads would only wait for it.
void run_first_unit_test(const TestSet& tests, const std::vector<std::size_t>& needed, const TestResults& results) {
  const auto unit = std::ranges::find_if(needed, [&](std::size_t index) { return !tests.all[index].unit.empty(); });
  if (unit != needed.end()) results.of(*unit);
}

}  // namespace

SubmissionRun::SubmissionRun(Pool& pool, SubmissionProgram& program, const Request& request)
    : pool_(pool),
      program_(program),
      request_(request),
      prepared_(*program.submission.prepared),
      problem_(prepared_.problem),

      recipe_(program.source.recipe),
      time_limit_(request.time_limit ? *request.time_limit : prepared_.time_limit()),
      units_(program, time_limit_),
      cache_(program.open_cache(request.reuse, "results")) {
  const bool may_be_stored = recipe_ && request.reuse.kept && program.submission.own_tests == nullptr;
  if (const auto old = may_be_stored ? format1::subject(problem_, *recipe_) : std::nullopt) cache_.inherit(*old);
}

Result SubmissionRun::decide(const std::function<void(const TestResult&)>& on_test) {
  Result result{.problem = problem_.id,
                .verdict = Verdict::CE,
                .message = program_.source.refusal,
                .time_limit = time_limit_,
                .memory_limit = problem_.limits.memory};
  if (!recipe_) return result;
  result.language = recipe_->language.id;
  result.allowance = recipe_->language.allowance;
  try {
    tests_ = &program_.submission.tests();
    if (is_judged_whole()) judge_whole(result);
    if (!is_judged_whole() && compile(result)) run_tests(result, on_test);
  } catch (const Cancelled&) {
    cache_.save();  // Asked again, it goes on from here.
    throw;
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& fault) {
    result.verdict = Verdict::JE;
    result.message = fault.what();
  }
  if (const MissingFiles& missing = program_.source.missing;
      result.verdict != Verdict::AC && !missing.message.empty() && result.message != missing.message)
    result.hints.push_back({.text = missing.message + ".", .kind = Hint::Kind::missing_file});
  cache_.save();
  return result;
}

// An autograder may use anything on this machine, so its result is kept in a results folder but not in the cache.
void SubmissionRun::judge_whole(Result& result) {
  const std::vector<const Example*>& accepted = prepared_.accepted();
  const Digest key =
      key_for(time_limit_, accepted.empty() ? "" : prepared_.prepared_solution(*accepted.front()).digest());
  if (const std::optional<Json> known = cache_.find(key)) {
    result = known->get<Result>();
    for (TestResult& test : result.tests) test.reused = true;
    return;
  }
  (problem_.autograder ? autograde : grade_student_tests)(prepared_, program_.source, result);
  cache_.note(key, result, !problem_.autograder);
}

// Returns whether there is anything to run.
bool SubmissionRun::compile(Result& result) {
  const bool has_units = program_.source.suite != nullptr && program_.submission.own_tests == nullptr;
  if (problem_.runs_programs()) {
    program_error_ = cache_.recall("compile-error", [&] {
      const bool did_compile = cache_.find_inherited([] { return "compile-error"; }) == Json("");
      std::string error = did_compile ? "" : program_.build().error;
      const bool may_be_ours = !error.empty() && problem_.submissions.build && recipe_->role == Role::submission;
      if (may_be_ours && !prepared_.accepted().empty()) prepared_.solution(*prepared_.accepted().front());
      return error;
    });
  }
  if (has_units)
    std::tie(unit_error_, result.secret_message) =
        cache_.recall("unit-compile-error", [&] { return unit_compile_error(program_); });
  result.message = unit_error_.empty() ? program_error_ : unit_error_;
  return (problem_.runs_programs() && program_error_.empty()) || (has_units && unit_error_.empty());
}

void SubmissionRun::run_tests(Result& result, const std::function<void(const TestResult&)>& on_test) {
  std::vector<std::optional<TestResult>> tests(tests_->all.size());
  TestResults results;
  results.of = [&](std::size_t index) -> const TestResult& {
    std::optional<TestResult>& test = tests[index];
    if (!test) on_test(test.emplace(run_test(index)));
    return *test;
  };
  results.will_need = [&](const std::vector<std::size_t>& needed) {
    run_first_unit_test(*tests_, needed, results);
    pool_.for_each(needed.size(), [&](std::size_t i) { results.of(needed[i]); });
  };
  const std::vector<std::size_t> picked = picked_tests(problem_.id, tests_->all, request_.tests);
  // A check that forbids no names is the check for leaks, and a leak on any test may cost points.
  const bool watches_leaks = std::ranges::count(problem_.checks, Strings{}, &CodeCheck::forbidden) > 0;
  const Extent extent =
      watches_leaks && problem_.scoring && request_.extent != Extent::first_failure ? Extent::all : request_.extent;
  const bool is_whole =
      program_.submission.own_tests == nullptr && picked.size() == tests.size() && extent != Extent::first_failure;
  const bool is_weighed = is_whole && problem_.scoring.is_weighted();
  if (is_weighed && extent != Extent::all) {
    run_for_points(problem_, *tests_, results);
  } else if (is_whole && problem_.scoring && !is_weighed) {
    result.groups = score_groups(prepared_, results);
  } else if (extent == Extent::for_verdict || extent == Extent::first_failure) {
    for (std::size_t i = run_until_failure(pool_, picked, results); i < picked.size(); ++i) tests[picked[i]].reset();
  } else {
    results.will_need(picked);
  }
  if (is_weighed) result.groups = weigh_groups(problem_, *tests_, tests);

  result.verdict = Verdict::AC;
  result.tests.reserve(picked.size());
  int passed_over = 0;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    std::optional<TestResult>& test = tests[index];
    if (!test) {
      passed_over += static_cast<int>(is_whole && !tests_->all[index].is_sample());
      continue;
    }
    test->skipped_before = std::exchange(passed_over, 0);
    if (test->verdict == Verdict::JE && result.verdict != Verdict::JE)
      result.message = test->name + ": " + test->message;
    if (result.verdict == Verdict::AC || test->verdict == Verdict::JE) result.verdict = test->verdict;
    describe_failure(index, *test, result);
    result.tests.push_back(std::move(*test));
  }
  result.skipped = picked.size() - result.tests.size();
  if (is_whole) check_leaks(program_, *tests_, cache_, result);
  if (!result.groups.empty()) result.points = result.groups.back().points;
  result.score = result.points ? share_of_best(prepared_, result.groups.back(), recipe_->role)
                               : share_passed(result, Scoring::tests);
}

// Moves the first failing test's streams to `first_failure`, and drops the others', which would only take room.
void SubmissionRun::describe_failure(std::size_t index, TestResult& tried, Result& result) const {
  const Test& test = tests_->all[index];
  if (tried.verdict != Verdict::AC && tried.verdict != Verdict::CE && !result.first_failure) {
    // The data of an interactive or multi-pass sample is the validator's, and may give the solution away.
    const bool withheld = !problem_.checking.is_batch() && test.is_sample();
    result.first_failure = {withheld ? "(not shown)" : excerpt_of(tests_->job(index).input),
                            withheld ? "(not shown)" : excerpt_of(tests_->job(index).answer),
                            tried.texts->output,
                            tried.message,
                            tried.texts->errors,
                            test.name,
                            test.settings.full_feedback ? Feedback::samples : Feedback::full,
                            tried.texts->transcript};
  }
  if (!test.settings.keeps_output)
    tried.texts = RunTexts{.team_message = tried.texts->team_message, .refused = tried.texts->refused};
}

TestResult SubmissionRun::run_test(std::size_t index) {
  const Test& test = tests_->all[index];
  if (!(test.unit.empty() ? program_error_ : unit_error_).empty())
    return {.name = test.name, .verdict = Verdict::CE, .message = "it does not compile for this test"};
  std::optional<TestResult> result = stored_result(index);
  const bool is_new = !result;
  if (is_new) prepared_.require_packages(program_.source.recipe_for(test).language);
  if (is_new && !test.unit.empty()) result = units_.result_of(test.unit);
  if (!result) result = run_program(tests_->job(index));
  result->name = test.name;
  if (test.settings.time_share != 1) result->time_limit = scaled(time_limit_, test.settings.time_share);
  // What one level of sandbox refuses, another may allow.
  if (is_new && result->verdict != Verdict::JE && !result->level_limited)
    cache_.note(key_of(index), *result, !result->near_limit);
  result->reused = !is_new && !request_.reuse.fresh;
  return std::move(*result);
}

// Running on past the limit shows whether a run was close. That is no longer in doubt on an input as large as one on
// which the program has clearly timed out.
TestResult SubmissionRun::run_program(const TestJob& job) {
  const Bytes size = job.input.size();
  const Overrun overrun =
      Bytes{size.count + size.count / 8} >= smallest_timeout_.load() ? Overrun::brief : Overrun::full;
  TestResult result = try_job(prepared_, program_.program(), job, time_limit_, overrun).result;
  const bool is_clear =
      result.verdict == Verdict::TLE && !result.near_limit && result.cpu > time_limit_ && job.time_share == 1;
  if (is_clear && overrun == Overrun::full) smallest_timeout_ = std::min(smallest_timeout_.load(), size);
  return result;
}

// What the results folder has stands, whatever the cache has.
std::optional<TestResult> SubmissionRun::stored_result(std::size_t index) {
  const std::optional<Json> old =
      cache_.find_inherited([&] { return format1::test_key(prepared_, index, time_limit_); });
  if (old && format1::stands(old->get<TestResult>(), problem_, recipe_->language, time_limit_))
    return old->get<TestResult>();
  if (!request_.time_limit && program_.submission.own_tests == nullptr && recipe_->role == Role::example) {
    if (auto timed = prepared_.timed_result(program_.source, tests_->all[index])) return timed;
  }
  const std::optional<Json> known = cache_.find(key_of(index));
  return known ? std::optional(known->get<TestResult>()) : std::nullopt;
}

}  // namespace judge
