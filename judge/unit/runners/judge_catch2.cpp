// The judge's runner for Catch2, versions 2 and 3. judge_framework.h includes the one that the tests use.
#include "judge_framework.h"
// The framework comes first.
#include <map>
#include <string>

#include "judge_protocol.h"

namespace judge_runner {

#if JUDGE_CATCH_VERSION == 3
using Listener = Catch::EventListenerBase;
using AssertionAnswer = void;
const Catch::TestCaseInfo& info_of(const Catch::TestCaseHandle& test) { return test.getTestCaseInfo(); }
void hide(Catch::TestCaseInfo& test) { test.properties = Catch::TestCaseProperties::IsHidden; }
#else
using Listener = Catch::TestEventListenerBase;
using AssertionAnswer = bool;
const Catch::TestCaseInfo& info_of(const Catch::TestCase& test) { return test; }
void hide(Catch::TestCaseInfo& test) { test.properties = Catch::TestCaseInfo::IsHidden; }
#endif

std::string place_of(const Catch::SourceLineInfo& place) { return place.file + (":" + std::to_string(place.line)); }

class Reporter : public Listener {
 public:
  using Listener::Listener;

  // Catch2 picks its tests after this, and passes over the hidden ones.
  void testRunStarting(const Catch::TestRunInfo& run) override {
    Listener::testRunStarting(run);
    for (const auto& test : Catch::getAllTestCasesSorted(*m_config)) {
      const Catch::TestCaseInfo& info = info_of(test);
      const char* key = info.isHidden() ? nullptr : judge_admit(info.name.c_str());
      if (key == nullptr) hide(const_cast<Catch::TestCaseInfo&>(info));
      keys_[place_of(info.lineInfo) + info.name] = key == nullptr ? "" : key;
    }
    judge_report("loaded", "", "");
  }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    Listener::testCaseStarting(test);
    key_ = keys_[place_of(test.lineInfo) + test.name];
    message_.clear();
    threw_ = false;
    judge_start(key_.c_str());
  }

  AssertionAnswer assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    is_dying_ |= result.getResultType() == Catch::ResultWas::FatalErrorCondition;
    if (!result.isOk() && !is_dying_ && message_.size() < judge_longest_message) {
      threw_ = result.getResultType() == Catch::ResultWas::ThrewException;
      message_ += place_of(result.getSourceInfo()) + ": ";
      message_ += threw_ ? "an exception was not caught" : result.getExpressionInMacro();
      if (!threw_ && result.hasExpandedExpression()) message_ += "\nwith expansion: " + result.getExpandedExpression();
      for (const Catch::MessageInfo& info : stats.infoMessages) message_ += "\n" + info.message;
      message_ += "\n";
    }
    return static_cast<AssertionAnswer>(true);
  }

  // After a signal, Catch2 announces the end of the test and of the run, and then lets the signal end the program.
  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const Catch::Counts& counts = stats.totals.testCases;
    if (is_dying_) return;
    if (counts.failed > 0) return judge_report(threw_ ? "crashed" : "failed", key_.c_str(), message_.c_str());
    judge_report(counts.passed > 0 ? "passed" : "skipped", key_.c_str(), "");
  }

  void testRunEnded(const Catch::TestRunStats& /*stats*/) override {
    if (!is_dying_) judge_report("done", "", "");
  }

 private:
  std::map<std::string, std::string> keys_;
  std::string key_;
  std::string message_;
  bool threw_ = false;
  bool is_dying_ = false;
};

}  // namespace judge_runner

using JudgeReporter = judge_runner::Reporter;
CATCH_REGISTER_LISTENER(JudgeReporter)

#if !JUDGE_TESTS_HAVE_MAIN
int main() {
  const char* arguments[] = {"tests", "--out", "/dev/null", "--order", "decl", "--rng-seed", "1"};
  return Catch::Session().run(sizeof arguments / sizeof *arguments, arguments);
}
#endif
