#include <atomic>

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

}  // namespace
}  // namespace judge
