#include "verify/verify.h"

namespace judge {
namespace {

// The visible tests are cut out of the teacher's files by their tokens, which can go wrong.
void verify_visible_part(PreparedSuite& suite, Verification& verification) {
  const std::string fault = suite.fault_of_cut(suite.visible());
  if (fault.empty()) return;
  verification.list.findings.push_back({Finding::Severity::warning,
                                        "unit tests",
                                        {suite.suite.written.place(),
                                         {"{}, so students would not see its message", fault},
                                         PreparedSuite::cure_for_cut}});
}

}  // namespace

void verify_units(PreparedProblem& prepared, Verification& verification) {
  for (const UnitSuite& written : prepared.problem.unit_tests) {
    PreparedSuite& suite = *prepared.suite_for(*prepared.problem.submissions.languages.named(written.language));
    for (const Test& test : suite.tests().all) {
      if (!has(verification.tests, test.name)) verification.tests.push_back(test.name);
    }
    verify_visible_part(suite, verification);
    if (!written.student_tests.file.empty()) suite.bugs();
  }
}

}  // namespace judge
