#include "explain/explanation.h"

#include <atomic>

#include <deque>
#include "base/log.h"
#include "base/text/encoding.h"
#include "explain/counterexample.h"
#include "explain/exceptions.h"
#include "explain/hints.h"
#include "explain/sanitizer.h"
#include "explain/timeouts.h"
#include "explain/warnings.h"
#include "judging/instrumented_run.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr Bytes largest_kept_counterexample = kibibytes(16);
constexpr std::size_t small_enough = 60;
constexpr std::int64_t rounds_of_second_opinion = 40;

struct Explanation {
  std::optional<FailingInput> counterexample;
  std::vector<Hint> hints;
  std::optional<Verdict> hunted;  // The verdict on a counterexample that a hunt found.
};

// Explains one program's result by running it again.
class Explainer {
 public:
  Explainer(Engine& engine, SubmissionProgram& program, const ExplainOptions& options)
      : engine_(engine),
        program_(program),
        options_(options),
        prepared_(*program.submission.prepared),
        problem_(prepared_.problem),
        tests_(program.submission.tests()) {}

  // The first kind of failure is explained in full. A crash on a later test still gets its cause.
  Explanation of_failure(const Result& result, const Reuse& reuse) {
    ResultCache cache = program_.open_cache(reuse, "explanations");
    Explanation made = of_verdict(result, result.verdict, options_.shrink, cache);
    std::vector<Hint> more =
        result.verdict == Verdict::RTE ? std::vector<Hint>{} : of_verdict(result, Verdict::RTE, false, cache).hints;
    if (options_.hints && std::ranges::any_of(result.tests, has_a_cause)) {
      append(more, cache.recall("warnings", [this] {
        const Recipe& recipe = *program_.source.recipe;
        return warning_hints(engine_.compiler.warnings(recipe), program_.source.own_files({}));
      }));
    }
    for (const Hint& hint : more) {
      const auto says_it = [&](const Hint& other) {
        return other.text == hint.text || (!hint.fallback.empty() && other.fallback == hint.fallback);
      };
      if (std::ranges::none_of(made.hints, says_it)) made.hints.push_back(hint);
    }
    cache.save();
    return made;
  }

  Explanation of_hunt(const Hunt& search) {
    const std::optional<Counterexample> found = hunt(prepared_, program_.program(), search.seed, search.goes_on);
    if (!found) return {};
    Explanation made = from(shrink_failure(prepared_, program_.program(), *found, nullptr, search.is_overdue));
    made.hunted = found->verdict;
    if (found->verdict != Verdict::TLE && !(search.is_overdue && search.is_overdue()))
      find_cause({}, found->verdict, Fd::in_memory(made.counterexample->input), Feedback::verdict, made);
    return made;
  }

 private:
  static bool has_a_cause(const TestResult& test) {
    return test.verdict == Verdict::WA || test.verdict == Verdict::RTE;
  }

  Explanation of_verdict(const Result& result, Verdict verdict, bool may_shrink, ResultCache& cache) {
    const std::optional<std::size_t> index = test_to_explain(result, verdict);
    if (!index) return {};
    const Test& test = tests_.all[*index];
    const bool shrinks =
        may_shrink && verdict != Verdict::MLE && test.unit.empty() && can_find_counterexamples(prepared_);
    const bool takes_the_test = may_shrink && !shrinks && verdict == Verdict::WA && test.unit.empty();
    const std::optional<std::pair<std::string, Digest>> shrinking =
        shrinks ? std::optional(std::pair(key_for(problem_.inputs.grammar ? problem_.inputs.grammar->written : "",
                                                  prepared_.inputs.validators().hasher.digest()),
                                          prepared_.prepared_solution(*prepared_.accepted().front()).digest()))
                : std::nullopt;
    const Digest key =
        key_for(tests_.digest(*index), result.time_limit, prepared_.time_limit(), shrinking, takes_the_test,
                options_.hints, test.settings.full_feedback, problem_.has_open_surroundings(test));
    const Json stored = cache.recall(key, [&] {
      Explanation found = verdict == Verdict::TLE && shrinks ? of_timeout(test, result.time_limit) : Explanation{};
      const auto hangs = [&](const TestResult& tried) {
        return tried.name == test.name && tried.cpu < result.time_limit / 10;
      };
      if (verdict != Verdict::TLE) found = of_test(*index, verdict, shrinks);
      if (takes_the_test) found.counterexample = test_as_it_is(*index, verdict, result.time_limit);

      // A program that hangs without using the processor has often overwritten a lock in the C library.
      if (verdict == Verdict::TLE && std::ranges::any_of(result.tests, hangs))
        append(found.hints, of_test(*index, verdict, false).hints);
      return Json{{"counterexample", found.counterexample}, {"hints", found.hints}};
    });
    return {stored.at("counterexample").get<std::optional<FailingInput>>(),
            stored.at("hints").get<std::vector<Hint>>()};
  }

  // The smallest failing test has the least to shrink, and is the quickest under the sanitizers.
  [[nodiscard]] std::optional<std::size_t> test_to_explain(const Result& result, Verdict verdict) const {
    std::vector<std::size_t> failing;
    std::size_t index = 0;
    for (const TestResult& test : result.tests) {
      while (tests_.all[index].name != test.name) ++index;
      const bool hangs = test.verdict == Verdict::TLE;
      const bool throws = test.verdict == Verdict::MLE && program_.source.recipe->language.sanitize.empty();
      const bool says_why = test.verdict == Verdict::WA && test.is_unit();
      if (test.verdict == verdict && (has_a_cause(test) || hangs || throws) && !says_why) failing.push_back(index);
    }
    if (failing.empty()) return std::nullopt;
    return std::ranges::min(failing, {}, [this](std::size_t i) { return tests_.job(i).input.size(); });
  }

  // With nothing to shrink by, the smallest failing test is the smallest input that is known to be valid.
  std::optional<FailingInput> test_as_it_is(std::size_t index, Verdict verdict, Duration time_limit) {
    const Test& test = tests_.all[index];
    if (!problem_.checking.is_batch() || tests_.job(index).input.size() > largest_shown_counterexample ||
        bytes(fs::file_size(test.answer)) > largest_kept_counterexample)
      return std::nullopt;
    const TestRun run = try_job(prepared_, program_.program(), tests_.job(index), time_limit);
    if (run.result.verdict != verdict) return std::nullopt;
    return FailingInput{open_data(test.input).content(),
                        open_data(test.answer).content(),
                        run.output.head(largest_kept_counterexample),
                        run.result.message,
                        run.result.texts->errors,
                        test.name,
                        Feedback::full,
                        run.result.texts->transcript};
  }

  Explanation of_timeout(const Test& test, Duration time_limit) {
    TimeoutCause cause = explain_timeout(prepared_, program_.program(), test, time_limit);
    return {std::move(cause.hang), cause.hint ? std::vector{*cause.hint} : std::vector<Hint>{}};
  }

  Explanation of_test(std::size_t index, Verdict verdict, bool shrinks) {
    const Test& test = tests_.all[index];
    const Snapshot& input = tests_.job(index).input;
    const std::optional<Counterexample> smallest =
        shrinks ? smallest_failure(test, plain_data(input.open()).content()) : std::nullopt;
    Explanation made = smallest ? from(*smallest) : Explanation{};
    if (smallest &&
        bytes(smallest->failing.input.size() + smallest->failing.expected.size()) > largest_kept_counterexample)
      made.counterexample.reset();
    if (made.counterexample) {
      find_cause(test, verdict, Fd::in_memory(made.counterexample->input), made.counterexample->level, made);
    } else {
      find_cause(test, verdict, plain_data(input.open()),
                 test.settings.full_feedback && test.unit.empty() ? Feedback::samples : Feedback::full, made);
    }
    input.require_unchanged();
    return made;
  }

  std::optional<Counterexample> smallest_failure(const Test& test, const std::string& input) {
    Program& program = program_.program();
    if (!is_valid_input(prepared_, input, &test)) return std::nullopt;
    std::optional<Counterexample> best = failure_on(prepared_, program, input, &test);
    if (!best) return std::nullopt;
    best = shrink_failure(prepared_, program, *best, &test);
    // What cannot be shrunk is the test itself.  Unless it is tiny, nothing says that it is a simple one.
    if ((!best->is_searched || (best->failing.input == input && input.size() > small_enough)) &&
        !test.settings.full_feedback)
      best->failing.level = Feedback::full;
    // A large input can be stuck where no single step keeps it failing, while small ones that fail are easy to find.
    if (best->failing.input.size() > small_enough) {
      std::optional<Counterexample> other;
      try {
        other = hunt(
            prepared_, program, 0, [](std::int64_t round) { return round < rounds_of_second_opinion; }, &test);
      } catch (const InputError& error) {
        log_detail(fmt::format("no second counterexample for {}: {}", program_.submission.source.name, error.what()));
      }
      if (other && other->verdict == best->verdict) other = shrink_failure(prepared_, program, *other, &test, {}, 0.2);
      if (other && other->verdict == best->verdict && other->failing.input.size() < best->failing.input.size())
        best = other;
    }
    // A program can print the files and arguments that it was run with.
    if (!problem_.has_open_surroundings(test)) best->failing.level = Feedback::full;
    return best;
  }

  static Explanation from(const Counterexample& smallest) {
    Explanation made{smallest.failing};
    if (smallest.needs_several_cases) made.hints.push_back(several_cases_hint(smallest.failing));
    return made;
  }

  // Runs it once more: under the sanitizers if its language has them, and else to see the whole of its exception.
  void find_cause(const Test& like, Verdict verdict, const Fd& input, Feedback level, Explanation& made) {
    const Recipe& recipe = program_.source.recipe_for(like);
    const bool sanitizes = !recipe.language.sanitize.empty();
    if (!options_.hints || problem_.checking.interactive ||
        (!sanitizes && verdict != Verdict::RTE && verdict != Verdict::MLE))
      return;
    const Build build = engine_.compiler.build(sanitizes ? recipe.sanitized() : recipe);
    if (!build.program) return;
    const Outcome outcome = run_instrumented(prepared_, *build.program, like, input, prepared_.time_limit());
    if (outcome.ending.clean() && like.unit.empty()) return;
    const std::vector<NamedFile> files = program_.source.own_files(like);
    if (const auto hint =
            sanitizes ? sanitizer_hint(outcome.errors, files, level) : exception_hint(outcome.errors, files))
      made.hints.push_back(*hint);
  }

  Engine& engine_;
  SubmissionProgram& program_;
  const ExplainOptions& options_;
  PreparedProblem& prepared_;
  const Problem& problem_;
  TestSet& tests_;
};

void add_to(Result& result, const Explanation& explanation, const Source& source) {
  result.counterexample = explanation.counterexample;
  if (result.counterexample) result.counterexample->errors = with_own_name(result.counterexample->errors, source);
  if (result.verdict == Verdict::TLE && !explanation.hints.empty())
    std::erase_if(result.hints, [](const Hint& hint) { return hint.kind == Hint::Kind::larger_inputs; });
  for (const Hint& hint : explanation.hints)
    result.hints.push_back({with_own_name(hint.text, source),
                            hint.level,
                            with_own_name(hint.fallback, source),
                            hint.kind,
                            {with_own_name(hint.place.file, source), hint.place.line},
                            hint.cause});
  if (!explanation.hunted) return;
  result.verdict = *explanation.hunted;
  result.score = 0;
  result.message = explanation.counterexample->message;
}

Explanation explain(Engine& engine, SubmissionProgram& program, const Result& result, const Reuse& reuse,
                    const ExplainOptions& options) {
  Explainer explainer(engine, program, options);
  if (result.verdict == Verdict::AC) return explainer.of_hunt(*options.hunt);
  try {
    return explainer.of_failure(result, reuse);
  } catch (const Fault& fault) {
    log_warning(fmt::format("{} is judged but not explained: {}", result.submission, fault.what()));
    return {};
  }
}

// The headers for the sanitizers are built when they are first needed, as the explanations may well be stored already.
void plan_sanitized_builds(Engine& engine, const std::vector<IdenticalSubmissions>& twins,
                           const std::vector<Result*>& results) {
  std::deque<Recipe> recipes;
  std::vector<const Recipe*> each;
  for (const IdenticalSubmissions& twin : twins) {
    const std::optional<Recipe>& recipe = twin.program->source.recipe;
    const Verdict verdict = results[twin.places.front()]->verdict;
    if (recipe && !recipe->language.sanitize.empty() && (verdict == Verdict::WA || verdict == Verdict::RTE))
      each.push_back(&recipes.emplace_back(recipe->sanitized()));
  }
  engine.compiler.plan(each);
}

}  // namespace

void explain_all(Engine& engine, const std::vector<Submission>& submissions, std::vector<Result>& results,
                 const Request& request, const ExplainOptions& options) {
  std::vector<Submission> to_run;
  std::vector<Result*> their_results;
  for (std::size_t i = 0; i < results.size(); ++i) {
    Result& result = results[i];
    const Language* language = submissions[i].prepared->problem.submissions.languages.named(result.language);
    const Problem& problem = submissions[i].prepared->problem;
    if (language == nullptr || result.verdict == Verdict::JE || problem.autograder || problem.asks_for_tests())
      continue;
    Submission judged = submissions[i];
    if (result.alternative) judged.source.files = judged.source.alternatives.at(*result.alternative);
    if (options.hints) append(result.hints, classic_slips(judged.source, *language, judged.prepared->problem, result));
    if (result.verdict == Verdict::CE || (result.verdict == Verdict::AC && !options.hunt)) continue;
    to_run.push_back(std::move(judged));
    their_results.push_back(&result);
  }
  std::vector<IdenticalSubmissions> twins = identical_among(engine, to_run);
  if (options.hints) plan_sanitized_builds(engine, twins, their_results);
  if (request.progress) request.progress(0, twins.size());
  std::atomic<std::size_t> done = 0;
  const auto explain_one = [&](std::size_t i) {
    const Explanation explanation =
        explain(engine, *twins[i].program, *their_results[twins[i].places.front()], request.reuse, options);
    twins[i].program.reset();
    for (const std::size_t place : twins[i].places) add_to(*their_results[place], explanation, to_run[place].source);
    if (request.progress) request.progress(++done, twins.size());
  };
  engine.pool.for_each(twins.size(), explain_one, request.ticket);
}

}  // namespace judge
