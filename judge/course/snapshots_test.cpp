#include "testing/served.h"

namespace judge {
namespace {

TEST_F(Served, AProblemIsJudgedExplainedAndShownThoughItsFolderIsAway) {
  space.write({{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"},
               {"twice/submissions/accepted/a.c", right},
               {"twice/attachments/notes.txt", "notes"}});
  serve();
  fs::rename(space / "twice", space / "away");
  EXPECT_EQ(judged(one, half).at("counterexample").at("input"), "9\n");
  EXPECT_EQ(get("/assignments/hw/problems/twice/handouts/0", one).body, "notes");
  fs::rename(space / "away", space / "twice");
  space.write("twice/attachments/notes.txt", "newer");
  EXPECT_TRUE(eventually([&] { return get("/assignments/hw/problems/twice/handouts/0", one).body == "newer"; }));
  EXPECT_TRUE(eventually([&] { return entries_of(space / "data/packages").size() == 2; }));
  EXPECT_TRUE(ends(space.judge({"backup", "data", "--out", "copy"}), 0));
  EXPECT_EQ(files_below(space / "copy/packages"), files_below(space / "data/packages"));
}

TEST_F(Served, AVersionWithNoSecretTestsWaitsForATeachersWordAcrossARestart) {
  serve();
  fs::remove_all(space / "twice/data/secret");
  server->stop();
  start();
  EXPECT_EQ(judged(one, half).at("verdict"), "WA");
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "data", "--out", "out"}), 2, "it has lost all its secret tests"));
  const std::string page = get("/", teacher).body;
  ASSERT_THAT(page, HasSubstr("twice has lost all its secret tests"));
  act("accept", {{"package", page.substr(page.find(R"(name="package" value=")") + 22, 64)}});
  EXPECT_EQ(judged(one, half).at("verdict"), "AC");
}

TEST_F(Served, AVersionChangesWithWhatCanChangeAResultAndNothingElse) {
  space.write("twice/judge.yaml",
              "input: {lines: [n], where: {n: 1..10^6}}\n"
              "groups: [{name: small, points: 1, where: {n: 1..5}}, {name: all, points: 1}]\n");
  serve("languages: {c: {}, ruby: {}}\n");
  judged(one, half);
  const auto is_stale = [&] { return contains(get("/assignments/hw/grades.csv", teacher).body, "was edited"); };
  reassign("languages: {c: {}, ruby: {flags: [-w]}}\n");
  EXPECT_FALSE(is_stale());
  space.edit("twice/judge.yaml", "n: 1..5", "n: 1..999999");
  EXPECT_TRUE(is_stale());
  space.edit("twice/judge.yaml", "n: 1..999999", "n: 1..5");
  EXPECT_FALSE(is_stale());
  reassign("languages: {c: {flags: [-DX]}}\n");
  EXPECT_TRUE(is_stale());
}

TEST_F(Served, ARegradeThatEndsInAJudgeErrorLeavesTheGradeAndEachListIsKept) {
  serve();
  const std::int64_t id = submit(one, half);
  result_of(id, one);
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  act("regrade", {});
  result_of(id, one);
  EXPECT_EQ(post(fmt::format("/submissions/{}/rejudge", id), teacher, {}).code(), 303);
  EXPECT_THAT(dump(result_of(id, teacher)), Not(HasSubstr(R"("reused":true)")));
  const std::string page = get("/assignments/hw", teacher).body;
  const std::size_t link = page.find("?regrade=");
  EXPECT_THAT(page, HasSubstr("No grade has changed"));
  EXPECT_THAT(get("/assignments/hw" + page.substr(link, page.find('"', link) - link), teacher).body,
              HasSubstr("20 → 40"));

  space.write({{"twice/output_validators/check.c", c_main("return 1;")},
               {"twice/problem.yaml", "validation: custom\nlimits: {time_limit: 2}\n"}});
  act("regrade", {});
  EXPECT_EQ(result_of(id, one).at("verdict"), "AC");
  EXPECT_EQ(live_totals(), "one=40 two=0");
  EXPECT_TRUE(eventually([&] { return contains(get("/queue", teacher).body, "validator"); }));
}

TEST_F(Served, ItHealsWhenItsTemporaryFilesAreCleanedAwayAndHealthSaysWhenItCannot) {
  const TempDir temporary;
  fs::permissions(temporary.path(), fs::perms::all);
  space.set("TMPDIR", temporary.path());
  space.write({{"twice/output_validators/check.c", c_main("return 42;")},
               {"twice/problem.yaml", "validation: custom\nlimits: {time_limit: 2}\n"}});
  serve();
  EXPECT_EQ(judged(one, right).at("verdict"), "AC");
  fs::rename(temporary.path(), space / "cleaned away");
  EXPECT_TRUE(eventually([&] { return get("/health", "").code() == 503; }));
  fs::create_directory(temporary.path());
  EXPECT_TRUE(eventually([&] { return get("/health", "").code() == 200; }));
  const std::int64_t id = submit(two, half);
  EXPECT_TRUE(eventually([&] { return result_of(id, two).at("verdict") == "AC"; }));
}

TEST_F(Served, AFileSizeLimitIsAFullDiskAndAnEmptyDatabaseIsRefused) {
  serve();
  judged(one, right);
  server->stop();
  server.emplace(space, Command{"prlimit", "--fsize=3000000:unlimited", space.program, "serve", "hw.yaml", "--data",
                                "data", "--listen", url.substr(url.rfind('/') + 1)});
  EXPECT_EQ(upload(one, {{"a.c", right}, {"notes.txt", std::string(3'500'000, 'x')}}).code(), 503);
  EXPECT_EQ(server->stop(), 0);
  fs::resize_file(space / "data/judge.db", 0);
  EXPECT_TRUE(ends(space.judge({"serve", "hw.yaml", "--data", "data"}), 2, "it is empty"));
}

TEST_F(Served, ClearingTheCacheLeavesNoKindOfEntry) {
  space.use_own_cache();
  space.write({{"twice/submissions/accepted/a.c", right},
               {"twice/judge.yaml",
                "input: {lines: [n], where: {n: 1..10^6}}\ngroups: [{name: small, points: 1, where: {n: 1..5}}]\n"}});
  EXPECT_EQ(space.submit("twice", "a.c", half).at("verdict"), "WA");
  EXPECT_TRUE(space.has("own cache/groups") && space.has("own cache/warnings"));
  EXPECT_TRUE(ends(space.judge({"cache", "--clear"}), 0));
  EXPECT_THAT(files_below(space / "own cache"), IsEmpty());
}

}  // namespace
}  // namespace judge
