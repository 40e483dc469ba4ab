#include "judging/output_check.h"
#include "judging/test_run.h"
#include "verify/verify.h"

namespace judge {
namespace {

// Each test that is filed to try the output validator: X.in, X.ans and the output X.out.
void verify_filed_outputs(PreparedProblem& prepared, const char* folder, Verdict wanted, Verification& verification) {
  for (const fs::path& output : entries_of(prepared.problem.folder / "data" / folder)) {
    if (output.extension() != ".out") continue;
    const auto beside = [&](const char* extension) { return open_data(fs::path(output).replace_extension(extension)); };
    const Check check = check_output(prepared, prepared.problem.usual_settings(), beside(".in"), beside(".ans"),
                                     Fd::for_reading(output));
    if (check.verdict != wanted)
      verification.fail("answers", output,
                        fmt::format("the output validator gives {}, not {}: {}", code_of(check.verdict),
                                    code_of(wanted), check.message));
  }
}

// An empty output may be right for some tests, so it takes acceptance on all of them to convict.
void verify_rejects(PreparedProblem& prepared, const char* what, std::string_view output, Verification& verification) {
  const Problem& problem = prepared.problem;
  const fs::path& validator =
      problem.checking.validators.empty() ? problem.folder : problem.checking.validators.front();
  for (const Test& test : problem.tests) {
    const Check check =
        check_output(prepared, test.settings, open_data(test.input), open_data(test.answer), Fd::in_memory(output));
    if (check.verdict == Verdict::JE)
      verification.fail("answers", validator,
                        fmt::format("given {} on {}, {}; it must reject that instead", what, test.name, check.message));
    if (check.verdict != Verdict::AC) return;
  }
  verification.fail("answers", validator, fmt::format("{} is accepted on every test", what));
}

}  // namespace

void verify_answers(Engine& engine, PreparedProblem& prepared, Verification& verification) {
  const Problem& problem = prepared.problem;
  if (!problem.checking.is_batch()) return;  // Its validator wants a partner, not a file.
  std::vector<Check> checks(problem.checking.validators.empty() ? 0 : problem.tests.size());
  engine.pool.for_each(checks.size(), [&](std::size_t i) {
    const Test& test = problem.tests[i];
    const Fd answer = open_data(test.answer);
    checks[i] = check_output(prepared, test.settings, open_data(test.input), answer, answer);
  });
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (checks[i].verdict != Verdict::AC)
      verification.fail("answers", problem.tests[i].answer,
                        "the output validator does not accept this answer: " + checks[i].message);
  }
  verify_rejects(prepared, "empty output", "", verification);
  verify_rejects(prepared, "junk", "~junk~ \x01\xff -99999999999999999999999 nan\n", verification);
  verify_filed_outputs(prepared, "valid_output", Verdict::AC, verification);
  verify_filed_outputs(prepared, "invalid_output", Verdict::WA, verification);
}

}  // namespace judge
