#include "report/redaction.h"

namespace judge {

Result visible_part(const Result& result, Feedback level) {
  Result shown{.student = result.student,
               .problem = result.problem,
               .submission = result.submission,
               .language = result.language,
               .verdict = result.verdict,
               .score = result.score,
               .time_limit = result.time_limit,
               .memory_limit = result.memory_limit,
               .allowance = result.allowance,
               .points = result.points};
  if (result.verdict == Verdict::JE) {
    shown.message = "The judge could not grade this. That is no fault of yours, and your teacher has been told.";
    return shown;
  }
  shown.message = result.message;
  shown.earned = result.earned;
  if (level == Feedback::full) shown.secret_message = result.secret_message;
  for (const Hint& hint : result.hints) {
    if (hint.level <= level || !hint.fallback.empty())
      shown.hints.push_back(
          {.text = hint.level <= level ? hint.text : hint.fallback, .kind = hint.kind, .place = hint.place});
  }
  std::ranges::copy_if(result.deductions, std::back_inserter(shown.deductions), &Deduction::is_certain);
  if (level == Feedback::verdict) return shown;

  shown.groups = result.groups;
  shown.skipped = result.skipped;
  if (result.first_failure && result.first_failure->level <= level) shown.first_failure = result.first_failure;
  if (result.counterexample && result.counterexample->level <= level) shown.counterexample = result.counterexample;
  int secrets = 0;
  for (const TestResult& test : result.tests) {
    secrets += test.skipped_before;
    // A secret test's name may describe it, and a program can spell its input out in its time, memory or exit code.
    const bool open = level == Feedback::full || test.name.starts_with("sample/");
    shown.tests.push_back(open ? test
                               : TestResult{.name = fmt::format("secret test {}", secrets += test.is_visible ? 0 : 1),
                                            .verdict = test.verdict});
    shown.tests.back().reused = false;
    if (!open && test.is_visible)
      shown.tests.back() = {.name = test.name, .verdict = test.verdict, .message = test.message, .is_visible = true};
  }
  return shown;
}

}  // namespace judge
