#pragma once

#include "judging/prepared_suite.h"
#include "judging/run_verdict.h"
#include "unit/suite_run.h"

namespace judge {

// One program's unit tests. The framework runs them all in one process, as it does for the teacher. A test that does
// not pass there runs again alone, so that it does not pay for another's damage. Any thread may use it.
class SuiteTrial {
 public:
  // Unless it `doubts` them, a failure among the other tests stands.
  SuiteTrial(Program& program, const Suite& suite, const RunRules& rules, Duration time_limit, bool doubts = true);

  // The result has no name.
  TestResult result_of(const ListedTest& test);

 private:
  struct Runs {
    std::vector<SuiteReport> together;  // Each leaves out the tests that ended the earlier ones.
    SuiteReport apart;
  };
  [[nodiscard]] Runs run_together() const;
  [[nodiscard]] SuiteReport run(SuiteRun::Mode mode, const Strings& keys) const;
  [[nodiscard]] TestResult result_of_case(const Runs& runs, const std::string& key) const;
  [[nodiscard]] TestResult judged(const Outcome& outcome, const RunVerdict& frameworks) const;
  [[nodiscard]] TestResult judged_alone(const SuiteReport& report, const std::string& key) const;

  Program& program_;
  const Suite& suite_;
  const RunRules& rules_;
  const RunLimits limits_;
  const Limits brief_limits_;
  bool doubts_;
  Lazy<Runs> runs_;
};

}  // namespace judge
