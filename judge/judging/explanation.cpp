#include "base/log.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "judging/counterexample.h"
#include "judging/sanitizer.h"
#include "judging/submission_run.h"

namespace judge {
namespace {

constexpr std::size_t excerpt_size = 600;
constexpr Bytes largest_kept_counterexample = kibibytes(16);
constexpr std::size_t small_enough = 60;
constexpr std::int64_t rounds_of_second_opinion = 40;

std::string excerpt_of(const Snapshot& file) {
  return clipped(plain_data(file.open()).head(bytes(excerpt_size + 8)), excerpt_size);
}

}  // namespace

// Moves the first failing test's streams to `first_failure`, and drops the others', which would only take room.
void SubmissionRun::describe_first_failure(Result& result) const {
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    TestResult& tried = result.tests[i];
    const Test& test = problem_.tests[tests_run_[i]];
    if (tried.verdict != Verdict::AC && !result.first_failure) {
      // The data of an interactive or multi-pass sample is the validator's, and may give the solution away.
      const bool withheld = !problem_.checking.is_batch() && test.is_sample();
      result.first_failure = {withheld ? "(not shown)" : excerpt_of(prepared_.job(tests_run_[i]).input),
                              withheld ? "(not shown)" : excerpt_of(prepared_.job(tests_run_[i]).answer),
                              tried.output,
                              tried.message,
                              tried.errors,
                              test.name,
                              test.settings.full_feedback ? Feedback::samples : Feedback::full};
    }
    if (test.settings.keeps_output) continue;
    std::string().swap(tried.output);
    std::string().swap(tried.errors);
  }
}

// The smallest failing test has the least to shrink, and is the quickest under the sanitizers.
std::optional<std::size_t> SubmissionRun::test_to_explain(const Result& result) const {
  std::vector<std::size_t> failing;
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const TestResult& test = result.tests[i];
    // A program that hangs without using the processor has often overwritten a lock in the C library.
    const bool hangs = test.verdict == Verdict::TLE && test.cpu < time_limit_ / 10;
    const bool has_cause = test.verdict == Verdict::WA || test.verdict == Verdict::RTE || hangs;
    if (test.verdict == result.verdict && has_cause) failing.push_back(tests_run_[i]);
  }
  if (failing.empty()) return std::nullopt;
  return std::ranges::min(failing, {}, [this](std::size_t i) { return prepared_.job(i).input.size(); });
}

void SubmissionRun::explain(const Recipe& recipe, Result& result) {
  const std::optional<std::size_t> index = test_to_explain(result);
  if (!index) return;
  const Test& test = problem_.tests[*index];
  try {
    const bool shrinks = options_.shrink && result.verdict != Verdict::TLE && can_find_counterexamples(prepared_);
    const Snapshot& input = prepared_.job(*index).input;
    const std::optional<std::pair<std::string, Digest>> shrinking =
        shrinks && problem_.inputs.grammar
            ? std::optional(std::pair(problem_.inputs.grammar->written,
                                      prepared_.prepared_solution(*prepared_.accepted().front()).digest()))
            : std::nullopt;
    const Digest key = key_for("explanation", key_of(*index), prepared_.time_limit(), shrinking,
                               test.settings.full_feedback, problem_.has_open_surroundings(test));
    const Json explanation = cache_.recall(key, [&] {
      Result found{.verdict = result.verdict};
      if (shrinks) find_counterexample(recipe, *index, found);
      if (found.counterexample || result.verdict != Verdict::WA) {
        const std::string finding = sanitizer_finding(
            prepared_, recipe, test,
            found.counterexample ? Fd::in_memory(found.counterexample->input) : plain_data(input.open()));
        const Feedback level = test.settings.full_feedback ? Feedback::samples : Feedback::full;
        if (!finding.empty())
          found.hints.push_back({finding, found.counterexample ? found.counterexample->level : level});
      }
      input.require_unchanged();
      return Json{{"counterexample", found.counterexample}, {"hints", found.hints}};
    });
    explanation.at("counterexample").get_to(result.counterexample);
    append(result.hints, explanation.at("hints").get<std::vector<Hint>>());
  } catch (const Fault& fault) {
    log_warning(fmt::format("{} is judged but not explained: {}", source_.name, fault.what()));
  }
}

void SubmissionRun::find_counterexample(const Recipe& recipe, std::size_t index, Result& result) {
  const Test& test = problem_.tests[index];
  std::optional<Counterexample> best =
      failure_on(prepared_, program(recipe), plain_data(prepared_.job(index).input.open()).content(), &test);
  if (!best) return;
  const bool shrinks = can_shrink(problem_, *best);
  best = shrink_failure(prepared_, program(recipe), *best, &test);
  // What cannot be shrunk is the test itself.
  if (!shrinks && !test.settings.full_feedback) best->failing.level = Feedback::full;
  // A large input can be stuck where no single step keeps it failing, while small ones that fail are easy to find.
  if (best->failing.input.size() > small_enough) {
    std::optional<Counterexample> other;
    try {
      other = hunt(
          prepared_, program(recipe), 0, [](std::int64_t round) { return round < rounds_of_second_opinion; }, &test);
    } catch (const InputError& error) {
      log_detail(fmt::format("no second counterexample for {}: {}", source_.name, error.what()));
    }
    if (other && other->verdict == best->verdict) other = shrink_failure(prepared_, program(recipe), *other, &test);
    if (other && other->verdict == best->verdict && other->failing.input.size() < best->failing.input.size())
      best = other;
  }
  // A program can print the files and arguments that it was run with.
  if (!problem_.has_open_surroundings(test)) best->failing.level = Feedback::full;
  if (best->needs_several_cases) result.hints.push_back(several_cases_hint(best->failing));
  if (bytes(best->failing.input.size() + best->failing.expected.size()) <= largest_kept_counterexample)
    result.counterexample = best->failing;
}

}  // namespace judge
