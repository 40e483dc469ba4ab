#include <gtest/gtest.h>
// The judge's runner for GoogleTest; judging/unit_run.h says what it reads and writes.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

extern "C" [[gnu::weak]] void judge_report_leaks();

namespace judge_runner {
namespace {

char order[4096];
int report_file = -1;

void report(const char* what, const std::string& text) {
  ::dprintf(report_file, "%s %s %s\n", order, what, text.c_str());
}

// Before any of the submission's code, and before GoogleTest reads its settings.
[[gnu::constructor(101)]] void take_order() {
  if (::read(STDIN_FILENO, order, sizeof order - 1) <= 0) ::_exit(1);
  char* rest = order;
  ::strsep(&rest, "\n");
  const char* name = ::strsep(&rest, "\n");
  const int suite = static_cast<int>(std::strcspn(name, "."));
  static char filter[5 * sizeof order];
  std::snprintf(filter, sizeof filter, "%s:*/%s/*:%.*s/*%s", name, name, suite, name, name + suite);
  if (*name != 0) ::setenv("GTEST_FILTER", filter, 1);
  report_file = ::dup(STDOUT_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
}

std::string id_of(const testing::TestInfo& test) { return std::string(test.test_suite_name()) + "." + test.name(); }

std::string failures_in(const testing::TestResult& result) {
  std::string text;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (!part.failed()) continue;
    text += "\n";
    if (part.file_name() != nullptr) text += part.file_name() + (":" + std::to_string(part.line_number()) + ": ");
    text += part.summary();
  }
  return text;
}

class Reporter : public testing::EmptyTestEventListener {
 public:
  void OnTestProgramStart(const testing::UnitTest& all) override {
    for (int i = 0; i < all.total_test_suite_count(); ++i) {
      const testing::TestSuite& suite = *all.GetTestSuite(i);
      for (int k = 0; k < suite.total_test_count(); ++k) {
        if (suite.GetTestInfo(k)->should_run()) report("test", id_of(*suite.GetTestInfo(k)));
      }
    }
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    const std::string failures = failures_in(result);
    if (!result.Failed()) return report(result.Skipped() ? "skipped" : "passed", id_of(test));
    const bool threw = result.GetTestPartResult(result.total_part_count() - 1).file_name() == nullptr;
    report(threw ? "crashed" : "failed", id_of(test) + failures);
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    if (all.Failed() && all.failed_test_count() == 0)
      report("failed", "set-up" + failures_in(all.ad_hoc_test_result()));
    report("done", "");
    std::fflush(stdout);
    if (judge_report_leaks != nullptr) judge_report_leaks();
    ::_exit(0);
  }
};

[[maybe_unused]] const bool is_installed = [] {
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Reporter);
  return true;
}();

}  // namespace
}  // namespace judge_runner

// The tests may have a main of their own.
[[gnu::weak]] int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
