#include "judging/judging.h"

#include <atomic>

#include "judging/code_checks.h"
#include "judging/submission_run.h"

namespace judge {
namespace {

// The result of a program, for one of those who handed it in.
Result own_result(Result result, const Submission& submission) {
  const Source& source = submission.source;
  for (Deduction& deduction : result.deductions) deduction.reason = with_own_name(deduction.reason, source);
  check_forbidden_names(submission, result);
  result.set_earned(result.score);
  result.submission = source.name;
  result.message = with_own_name(result.message, source);
  for (TestResult& test : result.tests) {
    if (test.is_unit() && test.verdict != Verdict::AC) test.message = with_own_name(test.message, source);
  }
  if (!result.first_failure) return result;
  for (std::string* text : {&result.first_failure->errors, &result.first_failure->message})
    *text = with_own_name(*text, source);
  return result;
}

// The submissions of one request. Each distinct program is judged once, in the order that suits the compiler.
class Batch {
 public:
  Batch(Engine& engine, const std::vector<Submission>& submissions, const Request& request)
      : engine_(engine),
        submissions_(submissions),
        request_(request),
        twins_(identical_among(engine, submissions)),
        results_(submissions.size()) {
    for (const IdenticalSubmissions& twins : twins_)
      runs_.push_back(std::make_unique<SubmissionRun>(engine.pool, *twins.program, request));
  }

  std::vector<Result> judge() {
    std::vector<std::size_t> order;
    std::vector<std::size_t> uncompiled;
    std::vector<const Recipe*> recipes;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const Recipe* recipe = runs_[i]->recipe_to_compile();
      (recipe != nullptr ? uncompiled : order).push_back(i);
      if (recipe != nullptr) recipes.push_back(recipe);
    }
    const Compiler::Plan plan = engine_.compiler.plan(recipes);
    for (const std::size_t i : plan.order) order.push_back(uncompiled[i]);
    for (const IdenticalSubmissions& twins : twins_) total_ += size_of(twins);
    count_tests(0);
    engine_.pool.for_each(plan.header_jobs.size() + order.size(), [&](std::size_t job) {
      if (job < plan.header_jobs.size()) return plan.header_jobs[job]();
      decide(order[job - plan.header_jobs.size()]);
    });
    return std::move(results_);
  }

 private:
  // Unit tests are not known before they are compiled, so they count as one.
  [[nodiscard]] std::size_t size_of(const IdenticalSubmissions& twins) const {
    return submissions_[twins.places.front()].prepared->problem.tests.size() + 1;
  }

  void count_tests(std::size_t more) {
    if (request_.progress) request_.progress(done_ += more, total_);
  }

  void decide(std::size_t run) {
    const std::size_t size = size_of(twins_[run]);
    std::atomic<std::size_t> seen = 0;
    const std::vector<std::size_t>& places = twins_[run].places;
    const Result result = runs_[run]->decide([&](const TestResult& test) {
      for (std::size_t i = 0; i < places.size() && request_.on_test; ++i) request_.on_test(places[i], test);
      if (++seen < size) count_tests(1);
    });
    count_tests(size - std::min(seen.load(), size - 1));
    runs_[run].reset();
    twins_[run].program.reset();
    for (const std::size_t place : places) results_[place] = own_result(result, submissions_[place]);
  }

  Engine& engine_;
  const std::vector<Submission>& submissions_;
  const Request& request_;
  std::vector<IdenticalSubmissions> twins_;
  std::vector<std::unique_ptr<SubmissionRun>> runs_;
  std::vector<Result> results_;
  std::atomic<std::size_t> done_ = 0;
  std::size_t total_ = 0;
};

auto merit_of(const Result& result) {
  return std::tuple(result.verdict != Verdict::JE, result.score, result.verdict == Verdict::AC, result.passed(),
                    result.verdict != Verdict::CE);
}

// Work that is not accepted as it is first read may be right in another of its readings.
void try_alternatives(Engine& engine, const std::vector<Submission>& submissions, Request request,
                      std::vector<Result>& results) {
  std::vector<Submission> others;
  std::vector<std::pair<std::size_t, std::size_t>> origins;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    if (results[i].verdict == Verdict::JE || (results[i].verdict == Verdict::AC && results[i].score >= 1)) continue;
    for (std::size_t alternative = 0; alternative < submissions[i].source.alternatives.size(); ++alternative) {
      others.emplace_back(submissions[i]).source.files = submissions[i].source.alternatives[alternative];
      origins.emplace_back(i, alternative);
    }
  }
  request.progress = nullptr;
  request.on_test = nullptr;
  std::vector<Result> tried = Batch(engine, others, request).judge();
  for (std::size_t i = 0; i < tried.size(); ++i) {
    tried[i].alternative = origins[i].second;
    if (Result& best = results[origins[i].first]; merit_of(tried[i]) > merit_of(best)) best = std::move(tried[i]);
  }
}

}  // namespace

std::vector<Result> judge_all(Engine& engine, const std::vector<Submission>& submissions, const Request& request) {
  std::vector<Result> results;
  const auto judge = [&] {
    results = Batch(engine, submissions, request).judge();
    try_alternatives(engine, submissions, request, results);
  };
  engine.pool.run(judge, request.ticket);
  return results;
}

}  // namespace judge
