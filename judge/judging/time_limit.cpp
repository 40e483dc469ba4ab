#include "base/log.h"
#include "judging/examiner.h"
#include "judging/format1.h"
#include "judging/judging.h"
#include "judging/ledger.h"
#include "problem/programs.h"

namespace judge {

namespace {

std::optional<Duration> slowest_in_format1(Examiner& examiner) {
  const std::optional<Digest> subject = examiner.engine.kept ? format1::time_limit_subject(examiner) : std::nullopt;
  if (!subject) return std::nullopt;
  Ledger ledger(examiner.engine, *subject, [] { return Digest(); });
  ledger.inherit(*subject);
  const std::optional<Json> slowest = ledger.find_inherited([] { return "slowest"; });
  return slowest ? std::optional(Duration(slowest->get<Duration::rep>())) : std::nullopt;
}

// Their results are stored like any others, so this gives the same time until something that they consume changes.
Duration slowest_accepted(Examiner& examiner) {
  const Problem& problem = examiner.problem;
  std::vector<Entry> entries;
  for (const Example& example : problem.examples) {
    if (!example.bounds_time_below) continue;
    Source source = load_example(example, problem);
    if (language_of(source, problem.languages) != nullptr) entries.push_back({&examiner, std::move(source)});
  }
  std::optional<Duration> found;
  for (const Result& result : judge_all(examiner.engine, entries, {.explain = false, .time_limit = unhurried_limit})) {
    if (result.verdict == Verdict::JE)
      throw Fault("cannot infer the time limit of {}, as {} cannot be judged: {}", problem.id, result.submission,
                  result.message);
    for (const TestResult& test : result.tests) {
      if (test.verdict == Verdict::AC) found = std::max(found.value_or(Duration{}), own_time(test, result.allowance));
    }
  }
  if (found) return *found;
  throw InputError(
      R"({}: there is no time limit, and no accepted solution {}to infer one from; add "limits: {{time_limit: 1}}")",
      (problem.folder / "problem.yaml").string(), entries.empty() ? "" : "passes a test ");
}

}  // namespace

Duration Examiner::time_limit() {
  if (problem.limits.time) return *problem.limits.time;
  return time_limit_.get([this] { return infer_time_limit(); });
}

Duration Examiner::limit_for(Duration slowest) const {
  const Duration step = problem.limits.time_resolution;
  return step * std::max<std::int64_t>(1, (scaled(slowest, problem.limits.accepted_margin) + step - 1us) / step);
}

Duration Examiner::infer_time_limit() {
  const std::optional<Duration> stored = slowest_in_format1(*this);
  const Duration slowest = stored ? *stored : slowest_accepted(*this);
  log_detail(fmt::format("{}: the slowest accepted solution takes {}, so the time limit is {}", problem.id,
                         to_string(slowest), to_string(limit_for(slowest))));
  return limit_for(slowest);
}

}  // namespace judge
