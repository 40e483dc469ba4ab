#include <set>
#include "judging/judging.h"
#include "judging/scoring.h"
#include "problem/programs.h"
#include "report/text.h"
#include "verify/verify.h"

namespace judge {
namespace {

// The format knows no MLE and no OLE.
bool counts_as_one_of(Verdict verdict, const std::vector<Verdict>& verdicts) {
  if (verdict == Verdict::MLE || verdict == Verdict::OLE)
    return has(verdicts, verdict) || has(verdicts, Verdict::RTE) ||
           (verdict == Verdict::OLE && has(verdicts, Verdict::WA));
  return has(verdicts, verdict);
}

std::string one_of(const std::vector<Verdict>& verdicts) {
  Strings codes;
  for (const Verdict verdict : verdicts) codes.emplace_back(code_of(verdict));
  return join(codes, " or ");
}

std::string breach_of_score(const Expectation& rule, const Result& result) {
  if (result.groups.empty()) return rule.partial ? "partial credit needs a scoring problem" : "";
  if (rule.partial && (result.score >= 1 || result.score <= 0))
    return fmt::format("it scores {}, but {} wants some points, short of the best",
                       decimal(result.groups.back().points), rule.origin);
  for (const GroupResult& group : result.groups) {
    const bool meant = rule.tests.empty() ? group.name.empty()
                                          : glob_matches(rule.tests, group.name) &&
                                                !glob_matches(rule.tests, fs::path(group.name).parent_path().native());
    if (rule.points && meant &&
        (group.points < rule.points->first - 1e-6 || group.points > rule.points->second + 1e-6)) {
      return fmt::format("it scores {}, but {} wants {} to {}", decimal(group.points), rule.origin,
                         decimal(rule.points->first), decimal(rule.points->second));
    }
  }
  return {};
}

Duration slowest_time(const Result& result) {
  Duration slowest{};
  for (const TestResult& test : result.tests) slowest = std::max(slowest, own_time(test, result.allowance));
  return slowest;
}

bool keeps_its_rules(const Example& example, const Result& result) {
  const auto kept = [&](const Expectation& rule) { return breach_of(rule, result).empty(); };
  return result.verdict != Verdict::JE && std::ranges::all_of(example.expectations, kept);
}

// A test that was skipped may yet give what a rule asks for.
bool lacks_a_required_verdict(const Example& example, const Result& result) {
  const auto is_permitted = [&](const Expectation& rule) {
    return breach_of({.tests = rule.tests, .permitted = rule.permitted}, result).empty();
  };
  return result.skipped > 0 && result.verdict != Verdict::JE &&
         std::ranges::all_of(example.expectations, is_permitted) && !keeps_its_rules(example, result);
}

// Kattis and most contests run Python as PyPy, and their limits assume it.
void retry_on_faster_runtime(Engine& engine, Submission submission, const Request& request, const Example& example,
                             Result& result, Verification& verification) {
  const LanguageTable& languages = submission.prepared->problem.submissions.languages;
  const Language* slow = languages.named(result.language);
  const Language* faster = slow != nullptr && !slow->faster.empty() ? languages.named(slow->faster) : nullptr;
  const bool timed_out = std::ranges::count(result.tests, Verdict::TLE, &TestResult::verdict) > 0;
  if (faster == nullptr || !timed_out || keeps_its_rules(example, result)) return;
  submission.source.language = faster->id;
  const Result retried = judge_all(engine, {submission}, request).front();
  if (!keeps_its_rules(example, retried)) return;
  result = retried;
  verification.warn(
      "solutions", example.path,
      fmt::format(
          R"(it is quick enough only under {}; to give students that too, put "languages: {{{}: {{use: {}}}}}" in judge.yaml)",
          faster->name, slow->id, faster->id));
}

void hold_to_its_rules(PreparedProblem& prepared, const Example& example, const Result& result,
                       Verification& verification) {
  const Problem& problem = prepared.problem;
  if (result.verdict == Verdict::JE)
    return verification.list.findings.push_back(
        {Finding::Severity::fault, result.submission, {example.path, result.message}});
  for (const Deduction& deduction : example.is_accepted() ? result.deductions : std::vector<Deduction>{}) {
    if (deduction.is_certain)
      verification.fail(result.submission, example.path, "it breaks a check: " + deduction.reason);
  }
  if (const std::optional<double> best = result.points ? best_points(prepared) : std::nullopt;
      best && !problem.scoring.lower_is_better && *result.points > *best + 1e-6)
    verification.warn(
        result.submission, example.path,
        fmt::format(
            R"(it scores {}, but the best score is {}, so students would get JE; state the "range" in data/testdata.yaml)",
            decimal(*result.points), decimal(*best)));
  const Language* language = problem.submissions.languages.named(result.language);
  const bool was_not_timed = result.verdict == Verdict::TLE && example.bounds_time_below && !problem.limits.time &&
                             language != nullptr && language->optional;
  if (was_not_timed) {
    return verification.warn(
        result.submission, example.path,
        fmt::format(
            R"(it is too slow for the limit, which is not inferred from solutions in {}; to give it longer, state "time_limit")",
            language->name));
  }
  for (const Expectation& rule : example.expectations) {
    if (const std::string breach = breach_of(rule, result); !breach.empty())
      verification.fail(result.submission, example.path, breach);
  }
}

// A problem that lists its languages promises that each is quick enough. One that lists none promises nothing.
void verify_languages(const Problem& problem, const std::vector<const Example*>& examples, Verification& verification) {
  const LanguageTable& languages = problem.submissions.languages;
  std::set<const Language*> vouched;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const Language* language = languages.named(verification.results[i].language);
    if (examples[i]->is_accepted() && language != nullptr)
      vouched.insert({language, languages.named(language->faster)});
  }
  Strings unvouched;
  for (const std::string& id : languages.is_narrowed() ? languages.allowed_ids() : Strings{}) {
    const Language* language = languages.named(id);
    const bool is_used = languages.for_file("a" + language->extensions.front()) == language;
    if (is_used && !vouched.contains(language)) unvouched.push_back(language->name);
  }
  if (unvouched.empty()) return;
  const Diagnostic warning(
      problem.folder / "submissions/accepted",
      {"no accepted solution in {} shows that the time limit is enough for it", join(unvouched, " or ")},
      "add one, or leave the language out");
  verification.list.findings.push_back({Finding::Severity::warning, "solutions", warning, true});
}

// A run is stopped at 1.5 times the limit, so that is the widest margin above it that can be seen.
void verify_margins(PreparedProblem& prepared, const std::vector<const Example*>& examples,
                    Verification& verification) {
  const Duration limit = prepared.time_limit();
  Duration slowest{};
  std::optional<Duration> quickest_slow;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const Duration time = slowest_time(verification.results[i]);
    if (examples[i]->bounds_time_above) quickest_slow = std::min(quickest_slow.value_or(time), time);
  }
  const auto is_safe = [&](Duration other) {
    return other <= limit || !quickest_slow || scaled(other, prepared.problem.limits.too_slow_margin) <= *quickest_slow;
  };
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const Result& result = verification.results[i];
    const Duration time = slowest_time(result);
    if (examples[i]->bounds_time_below) slowest = std::max(slowest, time);
    if (examples[i]->bounds_time_below && result.verdict != Verdict::TLE &&
        scaled(time, prepared.problem.limits.accepted_margin) > limit) {
      verification.warn(
          result.submission, examples[i]->path,
          fmt::format("it takes {} of the {} allowed, a thin margin; {}", to_string(time), to_string(limit),
                      is_safe(prepared.limit_for(time))
                          ? fmt::format("a limit of {} would do", to_string(prepared.limit_for(time)))
                          : fmt::format("the slow solutions were not timed past {}, so run `judge time` to see if a "
                                        "longer limit still stops them",
                                        to_string(scaled(limit, 1.5)))));
    }
    const auto barely = [](const TestResult& test) { return test.verdict != Verdict::TLE || test.near_limit; };
    if (examples[i]->bounds_time_above && result.skipped == 0 && time > limit &&
        std::ranges::all_of(result.tests, barely) && time < scaled(limit, prepared.problem.limits.too_slow_margin)) {
      verification.warn(
          result.submission, examples[i]->path,
          fmt::format("it takes only {} against a limit of {}, so it may pass on a faster machine; add a harder test",
                      to_string(time), to_string(limit)));
    }
  }
  verification.timing =
      fmt::format("time limit {}{}{}", to_string(limit), prepared.problem.limits.time ? "" : " (inferred)",
                  is_safe(prepared.limit_for(slowest)) ? ", suggested " + to_string(prepared.limit_for(slowest)) : "");
}

}  // namespace

std::string breach_of(const Expectation& rule, const Result& result) {
  if (result.verdict == Verdict::CE)
    return has(rule.required, Verdict::CE) ? "" : "it does not compile: " + fullest_message(result);
  bool found_verdict = rule.required.empty();
  bool found_message = rule.message.empty();
  for (const TestResult& test : result.tests) {
    if (!rule.tests.empty() && !glob_matches(rule.tests, test.name)) continue;
    if (!rule.permitted.empty() && !counts_as_one_of(test.verdict, rule.permitted)) {
      const std::string where =
          test.is_unit() ? test.name
                         : fmt::format("data/{}.in against {}.ans", test.name, fs::path(test.name).filename().string());
      return fmt::format("it gets {} on {}, but {} allows only {}: {}", code_of(test.verdict), where, rule.origin,
                         one_of(rule.permitted), test.message);
    }
    found_verdict = found_verdict || counts_as_one_of(test.verdict, rule.required);
    found_message = found_message || contains(test.message, rule.message);
  }
  if (!found_verdict)
    return fmt::format("no test gives it {}, which {} requires; add a test that catches it, or move it",
                       one_of(rule.required), rule.origin);
  if (!found_message)
    return fmt::format(R"(no test gives it the message "{}", which {} requires)", rule.message, rule.origin);
  return breach_of_score(rule, result);
}

void verify_examples(Engine& engine, PreparedProblem& prepared, const Request& request, Verification& verification) {
  const Problem& problem = prepared.problem;
  if (prepared.accepted().empty())
    verification.fail("solutions", problem.folder,
                      "there is no accepted solution in a known language; add one to submissions/accepted/");
  std::vector<const Example*> examples;
  std::vector<Submission> submissions;
  for (const Example& example : problem.examples) {
    Source source = load_example(example, problem);
    const Language* language = language_of(source, problem.submissions.languages);
    if (const std::string absence = language != nullptr ? engine.compiler.absence_of(*language) : "";
        !absence.empty()) {
      verification.warn("solutions", example.path, "not run: " + absence);
      continue;
    }
    if (language == nullptr) {
      verification.warn("solutions", example.path,
                        fmt::format("not run, as its language{} is not in the table",
                                    source.language.empty() ? "" : ", " + source.language + ","));
      continue;
    }
    if (example.expectations.empty())
      verification.warn("solutions", example.path,
                        "no rule says what verdict it should get; move it, or add one to submissions.yaml");
    examples.push_back(&example);
    submissions.push_back({&prepared, std::move(source)});
  }
  verification.results = judge_all(engine, submissions, request);
  if (problem.autograder && !examples.empty()) {
    for (const TestResult& test : verification.results.front().tests) verification.tests.push_back(test.name);
  }
  for (std::size_t i = 0; i < examples.size(); ++i) {
    Result& result = verification.results[i];
    retry_on_faster_runtime(engine, submissions[i], request, *examples[i], result, verification);
    if (lacks_a_required_verdict(*examples[i], result))
      result = judge_all(engine, {submissions[i]}, {request.reuse}).front();
    verification.list.checks.push_back(result.submission = examples[i]->name);
    hold_to_its_rules(prepared, *examples[i], result, verification);
  }
  if (!examples.empty()) verify_margins(prepared, examples, verification);
  verify_languages(problem, examples, verification);
}

}  // namespace judge
