#include "base/log.h"
#include "base/text/unicode.h"
#include "judging/format1.h"
#include "judging/judging.h"
#include "judging/prepared_problem.h"
#include "judging/result_cache.h"
#include "judging/test_run.h"
#include "problem/programs.h"

namespace judge {

namespace {

std::optional<Duration> slowest_in_format1(Engine& engine, PreparedProblem& prepared) {
  const std::optional<Digest> subject = prepared.reuse.kept ? format1::time_limit_subject(prepared) : std::nullopt;
  if (!subject) return std::nullopt;
  ResultCache cache(engine, prepared.reuse, *subject, [] { return Digest(); });
  cache.inherit(*subject);
  const std::optional<Json> slowest = cache.find_inherited([] { return "slowest"; });
  return slowest ? std::optional(Duration(slowest->get<Duration::rep>())) : std::nullopt;
}

// The limit must not depend on what is installed, so optional languages count only where there is no other.
std::vector<Submission> solutions_to_time(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  std::vector<Submission> submissions;
  for (const Example& example : problem.examples) {
    if (!example.bounds_time_below) continue;
    Source source = load_example(example, problem);
    if (language_of(source, problem.submissions.languages) != nullptr)
      submissions.push_back({&prepared, std::move(source)});
  }
  keep_best(submissions,
            [&](const Submission& one) { return !language_of(one.source, problem.submissions.languages)->optional; });
  return submissions;
}

std::string how_it_fails(const Result& result) {
  const auto failed = std::ranges::find(result.tests, result.verdict, &TestResult::verdict);
  if (failed == result.tests.end())
    return fmt::format("\n  {} gets {}: {}", result.submission, code_of(result.verdict), clipped(result.message, 400));
  return fmt::format("\n  {} gets {} on {}: {}", result.submission, code_of(result.verdict), failed->name,
                     clipped(failed->message, 400));
}

}  // namespace

// Their results are stored like any others, so this gives the same time until something that they consume changes.
Duration PreparedProblem::slowest_accepted() {
  std::optional<Duration> found;
  std::string failures;
  const std::vector<Submission> solutions = solutions_to_time(*this);
  auto solution = solutions.begin();
  for (const Result& result :
       judge_all(engine, solutions, {.reuse = reuse, .time_limit = unhurried_limit, .progress = timing_progress})) {
    const Digest digest = prepare((solution++)->source).digest();
    if (result.verdict == Verdict::JE)
      throw Fault("cannot infer the time limit of {}, as {} cannot be judged: {}", problem.id, result.submission,
                  result.message);
    if (result.verdict != Verdict::AC) failures += how_it_fails(result);
    for (const TestResult& test : result.tests) {
      if (test.verdict != Verdict::AC) continue;
      found = std::max(found.value_or(Duration{}), own_time(test, result.allowance));
      if (!result.alternative) timed_[{digest, test.name}] = test;
    }
  }
  if (found) return *found;
  const fs::path spec = problem.folder / "problem.yaml";
  if (failures.empty())
    throw InputError(spec, "there is no time limit, and no accepted solution to infer one from",
                     R"(add "limits: {time_limit: 1}")");
  throw InputError(spec, "there is no time limit, and the accepted solutions pass no test to infer one from",
                   R"(mend them, or add "limits: {time_limit: 1}":)" + failures);
}

Duration PreparedProblem::time_limit() {
  if (stated_limit_) return *stated_limit_;
  Duration inferred{};
  engine.pool.run([&] { inferred = inferred_limit_.get([this] { return infer_time_limit(); }); });
  return inferred;
}

std::optional<TestResult> PreparedProblem::timed_result(const PreparedSource& solution, const Test& test) {
  const Duration limit = time_limit();
  const auto found = timed_.empty() ? timed_.end() : timed_.find({solution.digest(), test.name});
  if (found == timed_.end() || !solution.recipe) return std::nullopt;
  const Duration allowed = solution.recipe->language.allowance.cpu_limit(scaled(limit, test.settings.time_share));
  return found->second.cpu <= scaled(allowed, 0.7) && found->second.wall <= allowed * 2 ? std::optional(found->second)
                                                                                        : std::nullopt;
}

Duration PreparedProblem::limit_for(Duration slowest) const {
  const Duration step = problem.limits.time_resolution;
  return step * std::max<std::int64_t>(1, (scaled(slowest, problem.limits.accepted_margin) + step - 1us) / step);
}

Duration PreparedProblem::infer_time_limit() {
  const std::optional<Duration> stored = slowest_in_format1(engine, *this);
  const Duration slowest = stored ? *stored : slowest_accepted();
  log_detail(fmt::format("{}: the slowest accepted solution takes {}, so the time limit is {}", problem.id,
                         to_string(slowest), to_string(limit_for(slowest))));
  return limit_for(slowest);
}

}  // namespace judge
