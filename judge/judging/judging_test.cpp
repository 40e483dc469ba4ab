#include "judging/judging.h"

#include <future>

#include "testing/workspace.h"

namespace judge {
namespace {

// One engine that serves several callers, as in a server.
class SharedEngine : public testing::Test {
 protected:
  SharedEngine() {
    space.share_cache_with_this_process();
    space.write("p/problem.yaml", "limits: {time_limit: 5}");
    for (int n = 10; n < 10 + tests; ++n) {
      space.write(fmt::format("p/data/secret/{}.in", n), std::to_string(n));
      space.write(fmt::format("p/data/secret/{}.ans", n), std::to_string(2 * n));
    }
    engine.emplace(EngineOptions{.jobs = 2});
    problem.emplace(load_problem(space / "p"));
    prepared.emplace(*engine, *problem);
  }

  Result judge(const std::string& text, const Request& request) {
    return judge_all(*engine, {{&*prepared, {.name = "a.c", .files = {{"a.c", text}}}}}, request).front();
  }
  [[nodiscard]] Reuse store(const std::string& name) const { return {.kept = Store(space / name)}; }

  static constexpr int tests = 12;
  Workspace space;
  std::optional<Engine> engine;
  std::optional<Problem> problem;
  std::optional<PreparedProblem> prepared;
};

TEST_F(SharedEngine, ServesRequestsAtOnceAndCancelsOnlyTheOneThatIsStopped) {
  const std::string below_15 = c_main(R"(int n; scanf("%d", &n); printf("%d", n < 15 ? 2 * n : 0);)");
  std::atomic<int> reported = 0;
  std::atomic<int> before_cancelling = 0;
  std::stop_source stop;
  const auto start = [&](const std::string& text, const Request& request) {
    return std::async(std::launch::async, [this, text, request] { return judge(text, request); });
  };
  auto right = start(doubler, {.reuse = store("right"), .on_test = [&](auto, const auto&) { ++reported; }});
  auto wrong = start(below_15, {.reuse = store("wrong"), .ticket = {.priority = 1}});
  auto cancelled =
      start(doubler + "\n",
            {.reuse = store("cancelled"), .ticket = {.stop = stop.get_token()}, .on_test = [&](auto, const auto&) {
               if (++before_cancelling == 2) stop.request_stop();
             }});
  EXPECT_THROW(cancelled.get(), Cancelled);
  EXPECT_LE(before_cancelling, 3);
  EXPECT_EQ(right.get().passed(), tests);
  EXPECT_EQ(reported, tests);
  EXPECT_EQ(wrong.get().passed(), 5);
  for (const char* name : {"right", "wrong"}) EXPECT_EQ(files_below(space / name).size(), 1) << name;
  EXPECT_NE(files_below(space / "right"), files_below(space / "wrong"));
  const Result resumed = judge(doubler + "\n", {.reuse = store("cancelled")});
  EXPECT_EQ(resumed.verdict, Verdict::AC);
  EXPECT_EQ(std::ranges::count(resumed.tests, true, &TestResult::reused), before_cancelling);
}

}  // namespace
}  // namespace judge
