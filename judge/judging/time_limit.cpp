#include "base/log.h"
#include "judging/examiner.h"
#include "judging/judging.h"
#include "judging/ledger.h"
#include "problem/programs.h"

namespace judge {

Duration Examiner::time_limit() {
  if (problem.limits.time) return *problem.limits.time;
  return time_limit_.get([this] { return infer_time_limit(); });
}

Duration Examiner::limit_for(Duration slowest) const {
  const Duration step = problem.limits.time_resolution;
  return step * std::max<std::int64_t>(1, (scaled(slowest, problem.limits.accepted_margin) + step - 1us) / step);
}

// Once: the answer is stored under the tests and solutions that it came from.
Duration Examiner::infer_time_limit() {
  std::vector<Entry> entries;
  Hasher basis;
  for (const Example& example : problem.examples) {
    if (!example.bounds_time_below) continue;
    Source source = load_example(example, problem);
    basis.add(source.files);
    if (language_of(source, problem.languages) != nullptr) entries.push_back({this, std::move(source)});
  }
  for (std::size_t i = 0; i < problem.tests.size(); ++i) basis.add(test_digest(i));
  Ledger ledger(engine, basis.add("time limit").digest(), [] { return Digest(); });
  const Duration slowest{ledger.recall("slowest", [&] {
    std::optional<Duration> found;
    for (const Result& result : judge_all(engine, entries, {.explain = false, .time_limit = unhurried_limit})) {
      if (result.verdict == Verdict::JE)
        throw Fault("cannot infer the time limit of {}, as {} cannot be judged: {}", problem.id, result.submission,
                    result.message);
      for (const TestResult& test : result.tests) {
        if (test.verdict == Verdict::AC) found = std::max(found.value_or(Duration{}), own_time(test, result.allowance));
      }
    }
    if (!found)
      throw InputError(
          R"({}: there is no time limit, and no accepted solution to infer one from; add "limits: {{time_limit: 1}}")",
          (problem.folder / "problem.yaml").string());
    return found->count();
  })};
  ledger.save();
  log_detail(fmt::format("{}: the slowest accepted solution takes {}, so the time limit is {}", problem.id,
                         to_string(slowest), to_string(limit_for(slowest))));
  return limit_for(slowest);
}

}  // namespace judge
