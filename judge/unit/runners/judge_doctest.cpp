// The judge's runner for doctest. judge_framework.h includes the framework with its implementation.
#include "judge_framework.h"
// The framework comes first.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "judge_protocol.h"

namespace judge_runner {

class Reporter : public doctest::IReporter {
 public:
  explicit Reporter(const doctest::ContextOptions& /*options*/) {}

  // doctest looks at each test's m_skip after this.
  void test_run_start() override {
    std::vector<const doctest::detail::TestCase*> tests;
    for (const doctest::detail::TestCase& test : doctest::detail::getRegisteredTests()) tests.push_back(&test);
    std::stable_sort(tests.begin(), tests.end(), doctest::fileOrderComparator);
    for (const doctest::detail::TestCase* test : tests) {
      const char* key = test->m_skip ? nullptr : judge_admit(test->m_name + std::strspn(test->m_name, " "));
      const_cast<doctest::detail::TestCase*>(test)->m_skip = key == nullptr;
      keys_[test] = key == nullptr ? "" : key;
    }
    judge_report("loaded", "", "");
  }

  void test_case_start(const doctest::TestCaseData& test) override {
    key_ = keys_[&test];
    message_.clear();
    threw_ = false;
    judge_start(key_.c_str());
  }

  void log_assert(const doctest::AssertData& assertion) override {
    if (!assertion.m_failed || (assertion.m_at & doctest::assertType::is_warn) != 0) return;
    note(assertion.m_file, assertion.m_line,
         std::string(doctest::assertString(assertion.m_at)) + "( " + assertion.m_expr + " )");
    if (assertion.m_decomp.size() > 0) message_.append("values: ").append(assertion.m_decomp.c_str()).append("\n");
    if (assertion.m_threw) message_.append("it threw: ").append(assertion.m_exception.c_str()).append("\n");
  }

  void log_message(const doctest::MessageData& said) override { note(said.m_file, said.m_line, said.m_string.c_str()); }

  // After a signal, doctest announces the end of the test and of the run, and then lets the signal end the program.
  void test_case_exception(const doctest::TestCaseException& error) override {
    is_dying_ = error.is_crash;
    threw_ = true;
    message_.append("an exception was not caught: ").append(error.error_string.c_str());
  }

  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    const bool was_excused = (stats.failure_flags & (doctest::TestCaseFailureReason::ShouldHaveFailedAndDid |
                                                     doctest::TestCaseFailureReason::CouldHaveFailedAndDid)) != 0;
    if (is_dying_) return;
    if (!stats.testCaseSuccess) return judge_report(threw_ ? "crashed" : "failed", key_.c_str(), message_.c_str());
    judge_report(was_excused ? "skipped" : "passed", key_.c_str(), "");
  }

  void test_run_end(const doctest::TestRunStats& /*stats*/) override {
    if (!is_dying_) judge_report("done", "", "");
  }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}

 private:
  void note(const char* file, int line, const std::string& text) {
    if (message_.size() > judge_longest_message) message_.resize(judge_longest_message);
    message_ += file + (":" + std::to_string(line)) + ": " + text + "\n";
  }

  std::map<const doctest::TestCaseData*, std::string> keys_;
  std::string key_;
  std::string message_;
  bool threw_ = false;
  bool is_dying_ = false;
};

}  // namespace judge_runner

DOCTEST_REGISTER_LISTENER("judge", 1, judge_runner::Reporter);

#if !JUDGE_TESTS_HAVE_MAIN
int main() {
  doctest::Context context;
  context.setOption("out", "/dev/null");
  return context.run();
}
#endif
