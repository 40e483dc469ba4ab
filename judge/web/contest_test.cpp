#include <regex>
#include <thread>
#include "testing/served.h"
#include "testing/visitor.h"
#include "web/routes.h"

namespace judge {
namespace {

class Contest : public Served {
 protected:
  [[nodiscard]] std::string keys(std::chrono::seconds left, const std::string& scoreboard) const {
    return fmt::format("timezone: UTC\nopens: {}\ndue: {}\nscoreboard: {{{}}}\n", opens_, time_from_now(left),
                       scoreboard);
  }

  // Each row's rank, and then its problems as judged/pending, with + for a solve.
  [[nodiscard]] std::string standings(const std::string& token) const {
    Strings words;
    const Json board = get("/api/contests/hw/scoreboard", token).json();
    for (const Json& row : board.at("rows")) {
      words.push_back(dump(row.at("rank")) + ":");
      for (const Json& cell : row.at("problems"))
        words.push_back(dump(cell.at("num_judged")) + "/" + dump(cell.at("num_pending")) +
                        (cell.value("solved", false) ? "+" : ""));
    }
    return join(words, " ");
  }
  [[nodiscard]] testing::AssertionResult stands(const std::string& token, const std::string& expected) const {
    return eventually([&] { return standings(token) == expected; }) << standings(token);
  }

  // All that somebody can get, by route, without what tells the time.
  [[nodiscard]] std::map<std::string, std::string> pages_for(const std::string& token) const {
    static const std::regex clock(
        R"(("time":\s*"\d{4}-[^"]*",\s*"contest_time":\s*"[^"]*")|\d+ (hours?|minutes?)|name="once" value="[^"]*")");
    std::map<std::string, std::string> pages;
    for (const Route& route : routes()) {
      for (const std::string query : {"", "?part=live", "?student=one&person=1"}) {
        if (route.method == "GET")
          pages[std::string(route.path) + query] =
              std::regex_replace(get(filled_path(route.path, 1) + query, token).body, clock, "");
      }
    }
    return pages;
  }

 private:
  const std::string opens_ = time_from_now(-10min);
};

TEST_F(Contest, NothingThatARivalCanGetChangesWithAFrozenVerdict) {
  serve(keys(30min, "style: icpc, freeze: 1h"));
  judged(one, half);
  judged(one, right);
  ASSERT_TRUE(stands(teacher, "1: 2/0+ 0/0 2: 0/0 0/0"));
  ASSERT_TRUE(stands(two, "1: 0/2 0/0 1: 0/0 0/0"));
  const auto before = pages_for(two);
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  act("regrade", {});
  act("publish", {});  // It is too early for a thaw.
  ASSERT_TRUE(stands(teacher, "1: 1/0+ 0/0 2: 0/0 0/0"));
  EXPECT_EQ(pages_for(two), before);
  EXPECT_THAT(get("/api/contests/hw/event-feed", two).body, Not(HasSubstr("judgements")));
  EXPECT_THAT(get("/api/contests/hw/event-feed", teacher).body, HasSubstr("judgements"));
}

TEST_F(Contest, AVerdictIsBareUnlessTheAssignmentSaysOtherwise) {
  serve(keys(30min, "style: icpc"));
  const std::int64_t id = submit(one, c_main("volatile int* p = 0; *p = 1;"));
  const Json bare = result_of(id, one);
  EXPECT_EQ(bare.at("verdict"), "RTE");
  EXPECT_THAT(bare.at("hints"), IsEmpty());
  EXPECT_THAT(bare.at("tests"), IsEmpty());
  reassign(keys(30min, "style: icpc") + "feedback: samples\n");
  EXPECT_THAT(result_of(id, one).at("hints"), Not(IsEmpty()));
}

TEST_F(Contest, AnAnonymousLeaderboardNamesNobody) {
  serve(keys(30min, "style: points, anonymous: true"));
  judged(one, half);
  EXPECT_TRUE(eventually(
      [&] { return get("/api/contests/hw/scoreboard", two).json().at("rows").at(0).at("score").at("score") == 20; }));
  for (const char* path : {"/assignments/hw/scoreboard?part=live", "/api/contests/hw/event-feed"}) {
    EXPECT_THAT(get(path, two).body, AllOf(HasSubstr("Entrant "), Not(HasSubstr("Sample")), Not(HasSubstr("\"one\""))));
    EXPECT_THAT(get(path, teacher).body, HasSubstr("Sample"));
  }
}

TEST_F(Contest, ItIsHeldInABrowserAcrossARestart) {
  SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
  serve(keys(30min, "style: icpc"));
  Visitor team(url);
  Visitor jury(url);
  team.checks_accessibility = true;
  team.sign_in(one);
  jury.sign_in(teacher);
  ASSERT_TRUE(team.shows("B. again"));
  team.press("Questions");
  ASSERT_TRUE(team.shows("Your question"));
  team.fill("[name=text]", "Can <n> be 0?");
  team.press("Ask");
  ASSERT_TRUE(team.shows("waits for an answer"));
  EXPECT_THAT(get("/assignments/hw/questions", two).body, Not(HasSubstr("be 0?")));
  jury.open(url + "/assignments/hw/questions");
  ASSERT_TRUE(jury.shows("Can <n> be 0?"));
  jury.fill(".thread [name=text]", "It is positive.");
  jury.press("Answer everybody");
  ASSERT_TRUE(team.shows("It is positive."));
  EXPECT_THAT(get("/assignments/hw/questions", two).body, HasSubstr("Can &lt;n&gt; be 0?"));

  judged(one, "does not compile");
  judged(one, half);
  judged(one, right);
  team.press("Scoreboard");
  ASSERT_TRUE(team.shows("2 tries"));
  const Json score = get("/api/contests/hw/scoreboard", one).json().at("rows").at(0).at("score");
  EXPECT_THAT(score.at("total_time").get<std::string>(), testing::StartsWith("0:3"));
  server->stop(SIGKILL);
  start();
  judged(two, right);
  ASSERT_TRUE(team.shows("1 try"));

  std::this_thread::sleep_for(1s);
  reassign(keys(0s, "style: icpc, freeze: 1h"));
  EXPECT_EQ(upload(one, {{"twice.c", right}}).code(), 403);
  ASSERT_TRUE(team.shows("0 + 1 pending"));
  jury.open(url + "/assignments/hw/scoreboard");
  ASSERT_TRUE(jury.shows("Thaw it"));
  jury.press("Thaw it");
  EXPECT_TRUE(team.shows("1 try"));
  EXPECT_TRUE(stands(one, "1: 1/0+ 0/0 2: 2/0+ 0/0"));
  EXPECT_THAT(get("/assignments/hw/event-feed.ndjson", teacher).body, HasSubstr(R"("end_of_updates":"2)"));
}

TEST_F(Contest, ATeamHasOneRowAndNoWorkCountsOnTwo) {
  space.write("roster.csv", "id,name,group\none,Sample One,7\ntwo,Sample Two,7\n");
  const std::string rules = keys(30min, "style: icpc") + "teams: roster\n";
  serve(rules);
  judged(two, half);
  judged(one, right);
  EXPECT_TRUE(stands(two, "1: 2/0+ 0/0"));
  EXPECT_THAT(get("/assignments/hw/scoreboard", two).body, HasSubstr("Team 7"));
  space.write("roster.csv", "id,name,group\none,Sample One,7\ntwo,Sample Two,8\n");
  reassign(rules);
  EXPECT_TRUE(stands(two, "1: 1/0+ 0/0 2: 1/0 0/0"));
}

}  // namespace
}  // namespace judge
