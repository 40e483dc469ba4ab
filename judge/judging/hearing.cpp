#include "judging/hearing.h"

#include "judging/hints.h"
#include "judging/scoring.h"

namespace judge {
namespace {

std::optional<Recipe> recipe_or_refusal(const Entry& entry, std::string& refusal) {
  Preparation prepared = entry.examiner->prepare(entry.source);
  refusal = prepared.refusal;
  return std::move(prepared.recipe);
}

}  // namespace

Hearing::Hearing(const Entry& entry, const JudgingOptions& options)
    : examiner_(*entry.examiner),
      problem_(examiner_.problem),
      source_(entry.source),
      options_(options),
      time_limit_(options.time_limit ? *options.time_limit : examiner_.time_limit()),
      recipe_(recipe_or_refusal(entry, refusal_)),
      subject_(Hasher().add(problem_.id).add(recipe_ ? recipe_->digest() : refusal_).digest()),
      ledger_(examiner_.engine, subject_,
              [this] { return recipe_ ? examiner_.engine.compiler.toolchain(recipe_->language).digest : ""; }) {}

Result Hearing::decide() {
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
    result.message = ledger_.recall("compile-error", [&] { return build(recipe).error; });
    if (result.message.empty()) run_tests(recipe, result);
    describe_first_failure(result);
    if (options_.explain && result.verdict != Verdict::JE) {
      result.hints = classic_slips(source_, recipe.language, result);
      explain(recipe, result);
    }
  } catch (const Fault& fault) {
    result.verdict = Verdict::JE;
    result.message = fault.what();
  }
  ledger_.save();
  return result;
}

void Hearing::run_tests(const Recipe& recipe, Result& result) {
  std::vector<std::optional<TestResult>> tests(problem_.tests.size());
  const TestRunner run = [&](std::size_t index) -> const TestResult& {
    std::optional<TestResult>& test = tests[index];
    if (!test) test = run_test(recipe, index);
    return *test;
  };
  const std::vector<std::size_t> picked = picked_tests(problem_, options_.tests);
  if (options_.stop_at_failure) {
    for (std::size_t i = 0; i < picked.size() && run(picked[i]).verdict == Verdict::AC;) ++i;
  } else if (problem_.scoring && picked.size() == tests.size()) {
    result.groups = score_groups(examiner_, run);
  } else {
    examiner_.engine.pool.for_each(picked.size(), [&](std::size_t i) { run(picked[i]); });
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
  result.score = result.points ? share_of_best(examiner_, result.groups.back()) : share_passed(result, Scoring::tests);
}

TestResult Hearing::run_test(const Recipe& recipe, std::size_t index) {
  const Test& test = problem_.tests[index];
  const Digest key = key_of(index);
  TestResult result;
  if (const std::optional<Json> known = ledger_.find(key)) {
    known->get_to(result);
    result.name = test.name;
    result.reused = true;
    return result;
  }
  result = try_test(examiner_, program(recipe), test, time_limit_).result;
  if (result.verdict != Verdict::JE) ledger_.note(key, result, !result.near_limit);
  return result;
}

Digest Hearing::key_of(std::size_t test) const {
  return Hasher().add(examiner_.test_digest(test)).add(time_limit_).digest();
}

const Build& Hearing::build(const Recipe& recipe) {
  return build_.get([&] { return examiner_.engine.compiler.build(recipe); });
}

Program& Hearing::program(const Recipe& recipe) {
  const Build& built = build(recipe);
  if (!built.program)
    throw Fault("it compiled when it was first judged, but not with today's compiler; use --fresh to judge it anew");
  return *built.program;
}

}  // namespace judge
