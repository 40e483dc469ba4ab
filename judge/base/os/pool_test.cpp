#include <atomic>

#include <future>
#include "base/os/pool.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Pool, NestedLoopsRunEveryItemOnce) {
  Pool pool(4);
  std::vector<std::atomic<int>> runs(400);
  pool.for_each(20,
                [&](std::size_t outer) { pool.for_each(20, [&](std::size_t inner) { ++runs[outer * 20 + inner]; }); });
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), 400);
}

TEST(Pool, RethrowsTheErrorOfTheLowestItem) {
  const auto fail_from_three = [](std::size_t item) {
    if (item >= 3) throw InputError(nowhere, {"item {}", item});
  };
  EXPECT_EQ(refusal_of([&] { Pool(4).for_each(100, fail_from_three); }), "item 3");
}

TEST(Pool, CallersFromOutsideNeverRunMoreThanItsThreads) {
  Pool pool(2);
  std::mutex mutex;
  std::set<std::thread::id> threads;
  const auto note = [&](std::size_t /*item*/) {
    const std::scoped_lock lock(mutex);
    threads.insert(std::this_thread::get_id());
  };
  {
    std::vector<std::jthread> callers(8);
    for (std::jthread& caller : callers) caller = std::jthread([&] { pool.for_each(50, note); });
  }
  EXPECT_LE(threads.size(), 2);
}

TEST(Pool, AHigherPriorityOvertakesWhatIsWaiting) {
  Pool pool(1);
  std::atomic<bool> urgent_ran = false;
  std::stop_source stop;
  std::future<void> urgent;
  // The loop of low priority goes on until the other has had its turn.
  const auto item = [&](std::size_t number) {
    if (number == 0) urgent = std::async(std::launch::async, [&] { pool.run([&] { urgent_ran = true; }, {1}); });
    if (urgent_ran) stop.request_stop();
    std::this_thread::sleep_for(1ms);
  };
  EXPECT_THROW(pool.for_each(30'000, item, {0, stop.get_token()}), Cancelled);
}

}  // namespace
}  // namespace judge
