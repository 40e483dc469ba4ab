#include "judging/run_verdict.h"
#include "testing/workspace.h"

namespace judge {
namespace {

const RunLimits half_a_second(500ms, mebibytes(32), mebibytes(1), {});

TEST(RunVerdict, LimitsComeBeforeCrashesAndMemoryBeforeTime) {
  const std::pair<Outcome, Verdict> rows[] = {
      {{.used = {.cpu = 500ms, .memory = mebibytes(32), .output = mebibytes(1)}}, Verdict::AC},
      {{.used = {.cpu = 501ms}}, Verdict::TLE},
      {{.used = {.cpu = 1s}, .ending = {.signal = 11}}, Verdict::TLE},
      {{.used = {.cpu = 1s, .memory = mebibytes(33)}, .ending = {.signal = 11}}, Verdict::MLE},
      {{.used = {.cpu = 1s, .output = mebibytes(2)}}, Verdict::OLE},
      {{.ending = {.stop = Stop::huge_request}}, Verdict::MLE},
      {{.ending = {.stop = Stop::wall}}, Verdict::TLE},
      {{.ending = {.stop = Stop::starved}}, Verdict::JE},
      {{.ending = {.exit_code = 1}}, Verdict::RTE},
      {{.ending = {.exit_code = 1}, .errors = "no memory"}, Verdict::MLE},
      {{.errors = "no memory"}, Verdict::AC}};
  for (const auto& row : rows)
    EXPECT_EQ(run_verdict(half_a_second, row.first, {{"no memory"}}).verdict, row.second) << &row - rows;
}

TEST(RunVerdict, ARefusalIsNamedOnlyIfTheProgramFailed) {
  EXPECT_EQ(run_verdict(half_a_second, {.ending = {.exit_code = 1}, .refused = "socket"}).message,
            "ended with exit code 1; the sandbox refused socket");
  EXPECT_EQ(run_verdict(half_a_second, {.refused = "fork"}).verdict, Verdict::AC);
}

TEST(RunVerdict, OnlyATleThatOtherWorkCouldCauseIsRunAgain) {
  EXPECT_TRUE(needs_quiet_rerun(half_a_second, {.used = {.cpu = 550ms}}));
  EXPECT_TRUE(needs_quiet_rerun(half_a_second, {.used = {.waited = 1s}, .ending = {.stop = Stop::wall}}));
  EXPECT_FALSE(needs_quiet_rerun(half_a_second, {.used = {.cpu = 760ms}, .ending = {.stop = Stop::cpu}}));
  EXPECT_FALSE(needs_quiet_rerun(half_a_second, {.ending = {.stop = Stop::wall}}));
  EXPECT_FALSE(needs_quiet_rerun(half_a_second, {.used = {.cpu = 450ms}}));
}

}  // namespace
}  // namespace judge
