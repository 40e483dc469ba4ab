#include <gtest/gtest.h>
// The judge's runner for GoogleTest; unit/suite_run.h says what it reads and writes.
#include <cstring>
#include <map>

#include "judge_protocol.h"

// The linker sends each call of UnitTest::Run to the second, so the tests may have a main of their own.
int run_plainly(testing::UnitTest* all) asm("__real__ZN7testing8UnitTest3RunEv");
int run_for_judge(testing::UnitTest* all) asm("__wrap__ZN7testing8UnitTest3RunEv");

namespace judge_runner {
namespace {

std::string id_of(const testing::TestInfo& test) { return std::string(test.test_suite_name()) + "." + test.name(); }

// Sizes/Stack and Stack/int are both declared as Stack.
std::string declared_name(const testing::TestSuite& suite) {
  std::string name = suite.name();
  if (suite.type_param() != nullptr) name = name.substr(0, name.rfind('/'));
  return name.substr(name.rfind('/') + 1);
}

template <typename Visit>
void each_test(const testing::UnitTest& all, Visit visit) {
  std::map<std::string, int> counts;
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int k = 0; k < suite.total_test_count(); ++k) {
      const testing::TestInfo& test = *suite.GetTestInfo(k);
      const std::string function =
          declared_name(suite) + "." + std::string(test.name(), std::strcspn(test.name(), "/"));
      visit(test, function + "\t" + std::to_string(counts[function]++));
    }
  }
}

void report_failure(const testing::TestResult& result, const std::string& kind, const std::string& subject) {
  std::string text;
  bool threw = false;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (!part.failed()) continue;
    threw = part.file_name() == nullptr;
    text += "\n" + (threw ? "" : part.file_name() + (":" + std::to_string(part.line_number()) + ": ")) + part.summary();
  }
  judge_report(((threw ? "crashed" : "failed") + kind).c_str(), subject.c_str(), text.c_str());
}

class Reporter : public testing::EmptyTestEventListener {
 public:
  void OnTestProgramStart(const testing::UnitTest& all) override {
    each_test(all, [this](const testing::TestInfo& test, const std::string& key) {
      keys_[&test] = key;
      if (test.should_run()) judge_list(key.c_str(), id_of(test).c_str());
    });
    judge_report("loaded", "", "");
  }

  void OnTestStart(const testing::TestInfo& test) override { judge_start(keys_[&test].c_str()); }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (test.result()->Failed()) return report_failure(*test.result(), "", keys_[&test]);
    judge_report(test.result()->Skipped() ? "skipped" : "passed", keys_[&test].c_str(), "");
  }

  void OnTestSuiteEnd(const testing::TestSuite& suite) override {
    if (suite.ad_hoc_test_result().Failed())
      report_failure(suite.ad_hoc_test_result(), "-around", declared_name(suite) + ".");
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    if (all.ad_hoc_test_result().Failed()) report_failure(all.ad_hoc_test_result(), "-around", "");
    judge_report("done", "", "");
    if (judge_report_leaks == nullptr) return;  // On the way out, gMock looks for mocks that were never deleted.
    judge_report_leaks();
    ::_exit(0);
  }

 private:
  std::map<const testing::TestInfo*, std::string> keys_;
};

// A filter that the teacher's main has set still holds.
void leave_out_unwanted(const testing::UnitTest& all) {
  std::string& filter = testing::GTEST_FLAG(filter);
  std::string unwanted;
  each_test(all, [&](const testing::TestInfo& test, const std::string& key) {
    if (judge_wants(key.c_str()) == 0) unwanted += ":" + id_of(test);
  });
  if (!unwanted.empty()) filter += filter.find('-') == std::string::npos ? "-" + unwanted.substr(1) : unwanted;
}

}  // namespace
}  // namespace judge_runner

int run_for_judge(testing::UnitTest* all) {
  if (judge_report_file < 0) return run_plainly(all);
  delete all->listeners().Release(all->listeners().default_result_printer());
  all->listeners().Append(new judge_runner::Reporter);
  judge_runner::leave_out_unwanted(*all);
  return run_plainly(all);
}

[[gnu::weak]] int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
