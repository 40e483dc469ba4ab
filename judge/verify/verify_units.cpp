#include "judging/unit_run.h"
#include "verify/verify.h"

namespace judge {
namespace {

// The visible tests are cut out of the teacher's files by their tokens, which can go wrong.
void verify_visible_part(PreparedProblem& prepared, PreparedSuite& suite, Verification& verification) {
  const Example* solution = suite.solution();
  if (solution == nullptr) return;
  const Build build = prepared.engine.compiler.build(*prepared.prepared_solution(*solution).visible_unit);
  const Limits limits{unhurried_limit, unhurried_limit * 2, mebibytes(4096)};
  const UnitReport report = build.program
                                ? UnitRun{suite.visible, "", prepared.rules(), limits, limits.memory}(*build.program)
                                : UnitReport{};
  for (const Test& test : suite.tests().all) {
    if (test.unit.empty() || !test.settings.full_feedback || has(report.passed, test.unit)) continue;
    verification.list.findings.push_back(
        {Finding::Severity::warning,
         "unit tests",
         {suite.suite.written.place(),
          {"{} does not pass once the hidden tests are cut out, so students would not see its message ({})", test.name,
           first_line(build.error + report.failure)},
          "declare it as a plain test, and call its helpers by name"}});
    return;
  }
}

}  // namespace

void verify_units(PreparedProblem& prepared, Verification& verification) {
  for (const UnitSuite& written : prepared.problem.unit_tests) {
    PreparedSuite& suite = *prepared.suite_for(*prepared.problem.submissions.languages.named(written.language));
    for (const Test& test : suite.tests().all) {
      if (!has(verification.tests, test.name)) verification.tests.push_back(test.name);
    }
    verify_visible_part(prepared, suite, verification);
  }
}

}  // namespace judge
