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
    const Lease job = queue.take().value();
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
      const Lease job = queue.take().value();
      EXPECT_EQ(told.at(job.id), started);
      queue.end(job, FairQueue::Ending::done);
    }
  }
}

TEST(FairQueue, ASlowJobGivesWayToOneThatHasHadLessTime) {
  FairQueue queue(1);
  const auto in = [](std::chrono::seconds later) { return FairQueue::Clock::now() + later; };
  queue.add({1, 1});
  const Lease slow = queue.take().value();
  queue.end_overdue_leases(in(600s));
  EXPECT_FALSE(slow.ended.stop_requested());
  queue.add({2, 2});
  queue.add({3, 3});
  queue.end_overdue_leases(in(600s));
  EXPECT_TRUE(slow.ended.stop_requested());
  queue.end(slow, FairQueue::Ending::interrupted, in(600s));
  queue.add({4, 4});
  for (const SubmissionId id : {2, 3, 4}) {
    const Lease next = queue.take().value();
    EXPECT_EQ(next.id, id);
    queue.end_overdue_leases(in(id == 4 ? 900s : 0s));
    EXPECT_FALSE(id == 4 && next.ended.stop_requested());
    queue.end(next, FairQueue::Ending::done);
  }
  EXPECT_EQ(queue.take().value().id, 1);
}

TEST(FairQueue, InACrowdAJobOfAFewSecondsIsNotStopped) {
  for (const PersonId people : {5, 50}) {
    FairQueue queue(1);
    for (PersonId person = 1; person <= people; ++person) queue.add({person, person});
    const Lease first = queue.take().value();
    queue.end_overdue_leases(FairQueue::Clock::now() + 1100ms);
    EXPECT_EQ(first.ended.stop_requested(), people == 5);
  }
}

TEST(FairQueue, ThoseWhoseJobsRunCountTowardsACrowd) {
  FairQueue queue(1);
  for (PersonId person = 1; person <= 33; ++person) queue.add({person, person});
  std::vector<Lease> running(32);
  for (Lease& job : running) job = queue.take().value();
  queue.end_overdue_leases(FairQueue::Clock::now() + 1100ms);
  for (const Lease& job : running) EXPECT_FALSE(job.ended.stop_requested());
}

TEST(FairQueue, InACrowdOfSlowJobsTheTurnGrowsUntilItIsEnough) {
  FairQueue queue(1);
  for (PersonId person = 1; person <= 50; ++person) queue.add({person, person});
  int stopped = 0;
  for (int done = 0; done < 30;) {
    const Lease job = queue.take().value();
    const auto start = FairQueue::Clock::now();
    auto turn = 0s;
    while (turn < 10s && !job.ended.stop_requested()) queue.end_overdue_leases(start + ++turn);
    const bool is_stopped = job.ended.stop_requested();
    ++(is_stopped ? stopped : done);
    queue.end(job, is_stopped ? FairQueue::Ending::interrupted : FairQueue::Ending::done, start + turn);
  }
  EXPECT_THAT(stopped, AllOf(testing::Gt(0), testing::Lt(5)));
}

TEST_F(Served, NeitherALongTestNorALongCompilationKeepsAnotherStudentWaiting) {
  space.edit("twice/problem.yaml", "time_limit: 2", "time_limit: 300, compilation_time: 300");
  serve("", {"-j1"});
  std::string hog = "#define A 0+0+0+0+0+0+0+0+0+0\n";
  for (char name = 'B'; name <= 'F'; ++name)
    hog += fmt::format("#define {0} {1}+{1}+{1}+{1}+{1}+{1}+{1}+{1}+{1}+{1}\n", name, static_cast<char>(name - 1));
  for (int i = 0; i < 3000; ++i) hog += "#if F\n#endif\n";
  const std::array slow{
      submit(one, hog + right),
      upload(teacher, {{"twice.c", c_main("sleep(500);")}, {"notes.txt", "x"}}).json().at("id").get<std::int64_t>()};
  EXPECT_TRUE(eventually([&] { return state_of(slow[1], teacher).at("state") == "running"; }));
  EXPECT_EQ(judged(two, right).at("verdict"), "AC");
  for (const std::int64_t id : slow) EXPECT_EQ(state_of(id, teacher).at("result"), Json());
  EXPECT_EQ(server->stop(), 0);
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
