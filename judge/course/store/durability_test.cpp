#include <random>
#include <thread>

#include "course/store/database.h"
#include "testing/served.h"

namespace judge {
namespace {

TEST_F(Served, TwentyKillsUnderAStreamOfSubmissionsLoseNoneThatWasAcknowledged) {
  serve();
  struct Sent {
    std::int64_t id;
    std::string token;
    std::string stamp;
    std::string verdict;
  };
  std::vector<Sent> acknowledged;
  std::atomic<std::size_t> count = 0;
  std::jthread stream([&](const std::stop_token& stop) {
    for (std::size_t n = 0; !stop.stop_requested(); ++n, std::this_thread::sleep_for(10ms)) {
      const std::string& token = n % 2 == 0 ? one : two;
      try {
        const Answer answer = upload(token, {{"twice.c", n % 3 == 0 ? half : right}, {".stamp", std::to_string(n)}});
        if (answer.code() == 202)
          acknowledged.push_back({answer.json().at("id"), token, std::to_string(n), n % 3 == 0 ? "WA" : "AC"});
        count = acknowledged.size();
      } catch (const Fault&) {
        continue;  // The server was down.
      }
    }
  });
  std::mt19937 random(1);
  for (int kill = 0; kill < 20; ++kill) {
    const std::size_t before = count;
    ASSERT_TRUE(eventually([&] { return count > before; }));
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 80'000));
    ASSERT_EQ(server->stop(SIGKILL), 128 + SIGKILL);
    start();
  }
  stream = {};
  for (const Sent& sent : acknowledged) {
    EXPECT_EQ(result_of(sent.id, sent.token).at("verdict"), sent.verdict);
    EXPECT_EQ(get(fmt::format("/submissions/{}/files/1", sent.id), sent.token).body, sent.stamp);
  }
  EXPECT_TRUE(eventually([&] { return contains(get("/queue", teacher).body, "Nothing is waiting"); }));
  expect_grade_to_agree();
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "data", "--out", "fresh", "--fresh"}), 0));
  EXPECT_EQ(totals("fresh"), live_totals());
}

TEST_F(Served, AFullDiskRefusesWorkAndLosesNone) {
  SKIP_UNLESS(space.run({"unshare", "-Urm", "true"}).exit_code == 0, "it needs user namespaces, to mount a small disk");
  serve();
  server->stop();
  const char* script = R"(mkdir disk && mount -t tmpfs -o size=3m none disk && cp -r data disk && exec "$@")";
  url = server
            .emplace(space, Command{"unshare", "-Urm", "sh", "-c", script, "sh", space.program, "serve", "hw.yaml",
                                    "--data", "disk/data", "--listen", "127.0.0.1:0"})
            .url;
  const fs::path filler = fmt::format("/proc/{}/cwd/disk/filler", server->pid());
  const std::int64_t waiting =
      submit(one, c_main(R"(usleep(500000); long n; scanf("%ld", &n); printf("%ld\n", 2 * n);)"));
  EXPECT_THROW(write_file(filler, std::string(mebibytes(3).size(), 'x')), Fault);

  const Answer refused = upload(two, {{"a.c", right}, {"notes.txt", std::string(kibibytes(200).size(), 'x')}});
  EXPECT_EQ(refused.code(), 503);
  EXPECT_THAT(refused.body, AllOf(HasSubstr("could not store it"), Not(HasSubstr("disk/data"))));
  EXPECT_TRUE(eventually([&] {
    return contains(space.read("server.log"), "will be tried again") || state_of(waiting, one).at("state") == "done";
  }));
  EXPECT_EQ(get("/", one).code(), 200);
  fs::remove(filler);
  EXPECT_EQ(judged(two, half).at("verdict"), "WA");
  EXPECT_TRUE(eventually([&] { return live_totals() == "one=40 two=20"; }));
}

TEST_F(Served, AJudgeErrorIsNoGradeUsesUpNothingAndIsTriedAgain) {
  space.write({{"twice/problem.yaml", "validation: custom\nlimits: {time_limit: 2}\n"},
               {"twice/output_validators/check.c", c_main("return 1;")}});
  serve("submissions: {max: 1}\n");
  const std::int64_t id = submit(one, right);
  EXPECT_THAT(dump(result_of(id, one)),
              AllOf(HasSubstr(R"("verdict":"JE","score":null)"), Not(HasSubstr("validator"))));
  EXPECT_EQ(live_totals(), "one= two=0");
  EXPECT_THAT(get("/", one).body, Not(HasSubstr("0 submissions left")));
  EXPECT_TRUE(eventually([&] { return contains(get("/queue", teacher).body, "validator"); }));
  space.write("twice/output_validators/check.c", c_main("return 42;"));
  EXPECT_TRUE(eventually([&] { return state_of(id, one).at("result").at("verdict") == "AC"; }));
  EXPECT_EQ(live_totals(), "one=40 two=0");
  EXPECT_EQ(upload(one, {{"a.c", half}}).code(), 429);
}

TEST_F(Served, WorkKeepsTheTimeOfItsArrivalThroughAStopAndABackup) {
  serve("timezone: UTC\n");
  const std::int64_t id = submit(one, c_main(R"(sleep(1); long n; scanf("%ld", &n); printf("%ld\n", 2 * n);)"));
  const std::string due = time_from_now(0s);
  EXPECT_TRUE(ends(space.judge({"backup", "data", "--out", "copy"}), 0));
  EXPECT_TRUE(ends(space.judge({"backup", "data", "--out", "copy"}), 2, "it exists"));
  EXPECT_EQ(server->stop(), 0);
  fs::remove_all(space / "data");
  fs::rename(space / "copy", space / "data");
  assign("roster: roster.csv\ntimezone: UTC\nlate: {per_day: 50%}\ndue: " + due);
  start();
  EXPECT_EQ(result_of(id, one).at("verdict"), "AC");
  EXPECT_EQ(live_totals(), "one=40 two=0");
  judged(two, right);
  EXPECT_EQ(live_totals(), "one=40 two=20");

  EXPECT_EQ(server->stop(SIGINT), 0);
  Database(space / "data/judge.db").run_script("PRAGMA user_version = 999");
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "data", "--out", "out"}), 2, "it was written by a newer judge"));
}

TEST_F(Served, AKillAtAnyWriteOfTheMigrationLeavesAFolderThatOpens) {
  SKIP_UNLESS(is_installed("strace"), "it needs strace, to kill the judge at a chosen call");
  int kills = 0;
  for (bool was_killed = true; was_killed; kills += 3) {
    fs::remove_all(space / "data");
    fs::copy(in_source("testdata/compatibility/server-1"), space / ".",
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    fs::remove_all(space / "copy");
    was_killed = space
                     .run({"strace", "-o", "/dev/null", "-e", "trace=pwrite64", "-e",
                           fmt::format("inject=pwrite64:signal=KILL:when={}", kills + 1), space.program, "backup",
                           "data", "--out", "copy"})
                     .exit_code != 0;
    ASSERT_TRUE(ends(space.judge({"grade", "hw.yaml", "data", "--out", "out", "--no-shrink"}), 0)) << kills;
    ASSERT_EQ(totals("out"), totals(".")) << kills;
    ASSERT_LT(kills, 1000);
  }
  EXPECT_GT(kills, 12);
}

// Never write these folders again: they stand for what users have stored. A new schema gets a new one.
TEST_F(Served, TheDataOfEachSchemaStillOpensWhole) {
  int opened = 0;
  for (const fs::path& stored : entries_of(in_source("testdata/compatibility"))) {
    if (!stored.filename().native().starts_with("server-")) continue;
    ++opened;
    fs::remove_all(space / "data");
    fs::copy(stored, space / ".", fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    const std::vector<CsvRow> links = parse_csv(space.read("links.csv"), ',', "links.csv");
    std::tie(one, teacher) = std::pair(links.at(1).cell(2), links.back().cell(2));
    start();
    EXPECT_EQ(result_of(1, one).at("counterexample").at("input"), "9\n");
    EXPECT_THAT(get("/submissions/1/files/0", one).body, HasSubstr("int main"));
    EXPECT_THAT(get("/changes", teacher).body,
                AllOf(HasSubstr("extended the deadline"), HasSubstr("marked style"), HasSubstr("regraded")));
    EXPECT_TRUE(eventually([&] { return contains(get("/queue", teacher).body, "Nothing is waiting"); }));
    EXPECT_EQ(live_totals(), totals("."));
    EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "data", "--out", "out"}), 0));
    EXPECT_EQ(space.read("out/grades.csv"), space.read("grades.csv"));
    server->stop();
  }
  EXPECT_GT(opened, 0);
}

}  // namespace
}  // namespace judge
