#include "queue/fair_queue.h"

#include <random>

#include "testing/served.h"

namespace judge {
namespace {

TEST(FairQueue, PeopleTakeTurnsAndVerdictsComeFirst) {
  FairQueue queue(1);
  for (const QueuedJob& job : std::vector<QueuedJob>{{10, 1, Lane::regrade},
                                                     {11, 1, Lane::regrade},
                                                     {20, 2, Lane::explanation},
                                                     {1, 1},
                                                     {2, 1},
                                                     {3, 1},
                                                     {1, 1},
                                                     {4, 2},
                                                     {5, 3},
                                                     {6, 2}})
    queue.add(job);
  std::vector<SubmissionId> order;
  while (queue.overview(0).size > 0) {
    const QueuedJob job = queue.take().value();
    order.push_back(job.id);
    queue.end(job, FairQueue::Ending::done);
  }
  EXPECT_THAT(order, ElementsAre(1, 4, 5, 2, 6, 3, 20, 11, 10));
}

TEST(FairQueue, ThePlaceThatItTellsIsTheOneThatComesAbout) {
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    FairQueue queue(1);
    std::map<SubmissionId, PersonId> people;
    for (SubmissionId id = 1; id <= 20; ++id) queue.add({id, people[id] = static_cast<PersonId>(random() % 5)});
    std::map<SubmissionId, std::optional<std::size_t>> told;
    for (const auto& [id, person] : people) told[id] = queue.ahead_of(id, person);
    for (std::size_t started = 0; started < people.size(); ++started) {
      const QueuedJob job = queue.take().value();
      EXPECT_EQ(told.at(job.id), started);
      queue.end(job, FairQueue::Ending::done);
    }
  }
}

TEST_F(Served, ARegradeRecordsAGradeThatStillWaitedForItsExplanation) {
  space.write(
      {{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"}, {"twice/submissions/accepted/a.c", right}});
  serve();
  const std::int64_t id = submit(one, replace_all(half, "long n;", "usleep(100000); long n;"));
  ASSERT_TRUE(eventually([&] { return !state_of(id, one).at("result").is_null(); }));
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  act("regrade", {});
  result_of(id, one);
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("20 → 40"));
}

TEST_F(Served, EndlessLoopsGiveWayToAnotherStudent) {
  for (int test = 0; test < 40; ++test)
    space.write({{fmt::format("twice/data/secret/{}.in", test), fmt::format("{}\n", test + 3)},
                 {fmt::format("twice/data/secret/{}.ans", test), fmt::format("{}\n", 2 * test + 6)}});
  space.edit("twice/problem.yaml", "time_limit: 2", "time_limit: 0.5");
  serve("", {"-j1"});
  const std::string looping = c_main("for (volatile long i = 0; i < 100000000000; ++i) continue;");
  const std::int64_t first = submit(one, looping);
  submit(one, looping + "\n");
  EXPECT_TRUE(
      eventually([&] { return contains(get(fmt::format("/submissions/{}?part=live", first), one).body, ">TLE<"); }));
  EXPECT_THAT(get("/queue", teacher).body, HasSubstr("running"));
  EXPECT_EQ(judged(two, right).at("verdict"), "AC");
  EXPECT_EQ(state_of(first, one).at("result"), Json());
  EXPECT_EQ(live_totals(), "one= two=40");
  EXPECT_EQ(server->stop(), 0);
}

}  // namespace
}  // namespace judge
