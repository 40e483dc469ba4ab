#include "judging/submission_run.h"

#include "judging/format1.h"
#include "judging/hints.h"
#include "judging/scoring.h"

namespace judge {
namespace {

std::optional<Recipe> recipe_or_refusal(const Submission& submission, std::string& refusal) {
  PreparedSource compilable = submission.prepared->prepare(submission.source);
  refusal = compilable.refusal;
  return std::move(compilable.recipe);
}

}  // namespace

SubmissionRun::SubmissionRun(const Submission& submission, const JudgingOptions& options)
    : prepared_(*submission.prepared),
      problem_(prepared_.problem),
      source_(submission.source),
      options_(options),
      time_limit_(options.time_limit ? *options.time_limit : prepared_.time_limit()),
      recipe_(recipe_or_refusal(submission, refusal_)),
      subject_(key_for(problem_.id, recipe_ ? recipe_->digest() : refusal_)),
      cache_(prepared_.engine, subject_,
             [this] { return recipe_ ? prepared_.engine.compiler.toolchain(recipe_->language).digest : ""; }) {
  if (const auto old = recipe_ && prepared_.engine.kept ? format1::subject(problem_, *recipe_) : std::nullopt)
    cache_.inherit(*old);
}

Result SubmissionRun::decide() {
  Result result{.problem = problem_.id,
                .verdict = Verdict::CE,
                .message = refusal_,
                .time_limit = time_limit_,
                .memory_limit = problem_.limits.memory};
  if (!recipe_) return result;
  const Recipe& recipe = *recipe_;
  result.language = recipe.language.id;
  result.allowance = recipe.language.allowance;
  try {
    result.message = cache_.recall("compile-error", [&] {
      const bool did_compile = cache_.find_inherited([] { return "compile-error"; }) == Json("");
      return did_compile ? "" : build(recipe).error;
    });
    if (result.message.empty()) run_tests(recipe, result);
    describe_first_failure(result);
    if (options_.explain && result.verdict != Verdict::JE) {
      result.hints = classic_slips(source_, recipe.language, result);
      explain(recipe, result);
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& fault) {
    result.verdict = Verdict::JE;
    result.message = fault.what();
  }
  cache_.save();
  return result;
}

void SubmissionRun::run_tests(const Recipe& recipe, Result& result) {
  std::vector<std::optional<TestResult>> tests(problem_.tests.size());
  const ResultOfTest run = [&](std::size_t index) -> const TestResult& {
    std::optional<TestResult>& test = tests[index];
    if (!test) test = run_test(recipe, index);
    return *test;
  };
  const std::vector<std::size_t> picked = picked_tests(problem_, options_.tests);
  if (options_.stop_at_failure) {
    for (std::size_t i = 0; i < picked.size() && run(picked[i]).verdict == Verdict::AC;) ++i;
  } else if (problem_.scoring && picked.size() == tests.size()) {
    result.groups = score_groups(prepared_, run);
  } else {
    prepared_.engine.pool.for_each(picked.size(), [&](std::size_t i) { run(picked[i]); });
  }

  result.verdict = Verdict::AC;
  result.tests.reserve(picked.size());
  for (std::size_t index = 0; index < tests.size(); ++index) {
    std::optional<TestResult>& test = tests[index];
    if (!test) continue;
    if (test->verdict == Verdict::JE && result.verdict != Verdict::JE)
      result.message = test->name + ": " + test->message;
    if (result.verdict == Verdict::AC || test->verdict == Verdict::JE) result.verdict = test->verdict;
    result.tests.push_back(std::move(*test));
    tests_run_.push_back(index);
  }
  if (!result.groups.empty()) result.points = result.groups.back().points;
  result.score = result.points ? share_of_best(prepared_, result.groups.back()) : share_passed(result, Scoring::tests);
}

TestResult SubmissionRun::run_test(const Recipe& recipe, std::size_t index) {
  std::optional<TestResult> result = stored_result(recipe, index);
  const bool is_new = !result;
  if (is_new) result = try_job(prepared_, program(recipe), prepared_.job(index), time_limit_).result;
  result->name = problem_.tests[index].name;
  // What one level of sandbox refuses, another may allow.
  if (is_new && result->verdict != Verdict::JE && !result->level_limited)
    cache_.note(key_of(index), *result, !result->near_limit);
  result->reused = !is_new;
  return std::move(*result);
}

// What the results folder has stands, whatever the cache has.
std::optional<TestResult> SubmissionRun::stored_result(const Recipe& recipe, std::size_t index) {
  const std::optional<Json> old =
      cache_.find_inherited([&] { return format1::test_key(prepared_, index, time_limit_); });
  if (old && format1::stands(old->get<TestResult>(), problem_, recipe.language, time_limit_))
    return old->get<TestResult>();
  const std::optional<Json> known = cache_.find(key_of(index));
  return known ? std::optional(known->get<TestResult>()) : std::nullopt;
}

Digest SubmissionRun::key_of(std::size_t test) const { return key_for(prepared_.job_digest(test), time_limit_); }

const Build& SubmissionRun::build(const Recipe& recipe) {
  return build_.get([&] { return prepared_.engine.compiler.build(recipe); });
}

Program& SubmissionRun::program(const Recipe& recipe) {
  const Build& built = build(recipe);
  if (!built.program)
    throw Fault("it compiled when it was first judged, but not with today's compiler; use --fresh to judge it anew");
  return *built.program;
}

}  // namespace judge
