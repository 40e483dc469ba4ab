#include "judging/output_check.h"

#include "base/text/encoding.h"
#include "check/compare.h"
#include "check/shortcuts.h"
#include "check/values.h"

namespace judge {
namespace {

// The answer is compared with plain line feeds. But an output may also be the file as it was saved, or the same text
// as UTF-8 where the file is in a code page.
Check compare_with_any_form(const TestJob& job, const Fd& answer, const Fd& output) {
  constexpr Bytes largest_decoded = mebibytes(16);
  const Rules rules = Rules::from(job.validator_arguments);
  Check check = compare(answer, output, rules);
  if (check.verdict == Verdict::AC || !job.answer) return check;
  const Fd saved = job.answer.open();
  if (same_bytes(saved, output)) return compare(saved, output, rules);
  const std::string text = saved.size() <= largest_decoded ? answer.content() : "";
  if (is_utf8(text)) return check;
  Check decoded = compare(Fd::in_memory(decode_text(text, job.rules->encoding)), output, rules);
  const auto passed = [](const Check& one) {
    return std::pair(one.verdict == Verdict::AC, one.cases ? one.cases->passed : 0);
  };
  return passed(decoded) > passed(check) ? decoded : check;
}

Check check_as_it_is(const TestJob& job, PreparedProblem& prepared, const Fd& input, const Fd& answer,
                     const Fd& output) {
  if (const StreamRules& streams = job.rules->streams; streams.values_only) {
    return compare_values(decode_text(answer.content(), job.rules->encoding),
                          decode_text(output.content(), job.rules->encoding), streams.words,
                          Rules::from(job.validator_arguments));
  }
  if (job.rules->validators.empty()) return compare_with_any_form(job, answer, output);
  Check check;
  for (const ToolReference& validator : job.rules->validators) {
    check = validation_by(validator, prepared, job, answer).check(input, output);
    if (check.verdict != Verdict::AC) break;
  }
  return check;
}

}  // namespace

Validation validation_by(const ToolReference& validator, PreparedProblem& prepared, const TestJob& job,
                         const Fd& answer) {
  return {prepared.tool(validator.path),
          job.rules->testlib ? Convention::testlib : Convention::icpc,
          job.rules->validation,
          job.validator_arguments,
          answer,
          validator.path};
}

// Mono prints a byte order mark once a program sets its output's encoding, and no terminal shows it.
Check check_by(const TestJob& job, PreparedProblem& prepared, const Fd& input, const Fd& answer, const Fd& output) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  Check check = check_as_it_is(job, prepared, input, answer, output);
  if (check.verdict == Verdict::AC || !contains(output.head(kibibytes(4)), byte_order_mark)) return check;
  return check_as_it_is(job, prepared, input, answer,
                        Fd::in_memory(replace_all(output.content(), byte_order_mark, "")));
}

Check check_output(PreparedProblem& prepared, const TestSettings& settings, const Fd& input, const Fd& answer,
                   const Fd& output) {
  return check_by(prepared.job_for({.settings = settings}, false), prepared, input, answer, output);
}

}  // namespace judge
