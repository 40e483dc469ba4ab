#include "testing/served.h"
#include "web/routes.h"

namespace judge {
namespace {

class Publishing : public Served {
 protected:
  void serve_in_course(const std::string& keys) {
    space.write("other.yaml", "assignments: [hw.yaml]\naccommodations: {two: {time: 1.5}}\n");
    assign("roster: roster.csv\n" + keys);
    serve_course("other.yaml");
  }

  // All that the student can get, by route.
  [[nodiscard]] std::map<std::string, std::string> pages_for(const std::string& token, std::int64_t submission) const {
    std::map<std::string, std::string> pages;
    for (const Route& route : routes()) {
      for (const std::string query : {"", "?part=live", "?student=one&person=1"}) {
        if (route.method == "GET")
          pages[std::string(route.path) + query] = get(filled_path(route.path, submission) + query, token).body;
      }
    }
    return pages;
  }

  [[nodiscard]] Strings routes_that_show(const std::string& text, const std::string& token) const {
    Strings found;
    for (const auto& [route, page] : pages_for(token, 1)) {
      if (contains(page, text)) found.push_back(route);
    }
    return found;
  }
};

TEST_F(Publishing, NothingThatAStudentCanGetChangesWithAHeldMark) {
  serve_in_course("publish: manual\nitems: [{name: style, points: 10, rubric: [{text: canary entry, points: -2}]}]\n");
  judged(one, half);
  const auto before = pages_for(one, 1);
  act("mark",
      {{"student", "one"}, {"target", "twice"}, {"mark", "3"}, {"points", "11"}, {"comment", "canary comment"}});
  for (HttpRequest::Values step :
       {HttpRequest::Values{{"step", "tick"}, {"target", "style"}, {"key", "file:canary entry"}},
        HttpRequest::Values{{"step", "comment"}, {"target", "twice"}, {"source", "twice.c"}, {"line", "1"}}}) {
    step.insert({{"person", "1"}, {"seen", "1"}, {"text", "canary line"}});
    EXPECT_EQ(post("/assignments/hw/marking/save", teacher, step).code(), 200);
  }
  EXPECT_EQ(live_totals(), "one=22 two=0");
  EXPECT_EQ(pages_for(one, 1), before);
  EXPECT_EQ(post("/assignments/hw/requests", one, {{"target", "style"}, {"text", "Why?"}}).code(), 403);

  EXPECT_EQ(post("/api/assignments/hw/publish", teacher, {}).code(), 200);
  for (const char* canary : {"canary comment", "canary entry", "canary line", "22 / 110"})
    EXPECT_THAT(routes_that_show(canary, one), Not(IsEmpty())) << canary;
  EXPECT_EQ(post("/assignments/hw/requests", one, {{"target", "style"}, {"text", "Why <two>?"}}).code(), 303);
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("Requests (1)"));
  act("requests", {{"student", "one"}, {"target", "style"}, {"text", "See line 1."}});
  EXPECT_THAT(get("/assignments/hw/requests", one).body,
              AllOf(HasSubstr("Why &lt;two&gt;?"), HasSubstr("See line 1.")));
  EXPECT_THAT(routes_that_show("See line 1.", two), IsEmpty());
}

TEST_F(Publishing, NothingThatAStudentCanGetChangesWithAHeldResult) {
  serve_in_course("results: after_publish\ncounts: best\nfeedback: full\n");
  result_of(submit(one, half), teacher);
  result_of(submit(one, right), teacher);
  const auto before = std::pair(pages_for(one, 1), pages_for(one, 2));
  EXPECT_EQ(result_of(1, one).at("tests").size(), 1U);
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  act("regrade", {});
  EXPECT_TRUE(eventually(
      [&] { return result_of(1, teacher).at("verdict") == "AC" && result_of(2, teacher).at("verdict") == "WA"; }));
  EXPECT_EQ(std::pair(pages_for(one, 1), pages_for(one, 2)), before);
  EXPECT_THAT(routes_that_show("hidden-name", one), IsEmpty());
  act("publish", {});
  EXPECT_THAT(routes_that_show("hidden-name", one), Contains("/api/submissions/ID"));
  space.write("twice/submissions/accepted/a.c", right);
  act("regrade", {});
  EXPECT_EQ(result_of(upload(one, {{"twice.c", wrong}}, {{"try", "input"}, {"input", "4\n"}}).json().at("id"), one)
                .at("verdict"),
            "WA");
}

TEST_F(Publishing, AnExamShowsNothingUntilItIsStartedAndEachHasTheirOwnTime) {
  space.write({{"twice/problem_statement/problem.en.md", "canary\n"}, {"twice/attachments/canary.txt", "canary"}});
  space.write("twice/problem.yaml", space.read("twice/problem.yaml") + "name: canary\n");
  serve_in_course("duration: 1h\ndue: 2099-01-01\n");
  EXPECT_THAT(routes_that_show("canary", one), IsEmpty());
  EXPECT_EQ(upload(one, {{"twice.c", right}}).code(), 403);
  EXPECT_EQ(upload(one, {{"twice.c", right}}, {{"try", "samples"}}).code(), 403);
  const auto started = [&](const std::string& token) { return post("/api/assignments/hw/start", token, {}).json(); };
  const Json first = started(one);
  EXPECT_NEAR(first.at("seconds_left").get<double>(), 3600, 100);
  EXPECT_THAT(routes_that_show("canary", one), Contains("/assignments/A/problems/P/handouts/N"));
  EXPECT_THAT(routes_that_show("canary", two), IsEmpty());
  EXPECT_NEAR(started(two).at("seconds_left").get<double>(), 5400, 100);
  EXPECT_EQ(started(one).at("due"), first.at("due"));
  judged(one, right);
  reassign("duration: 1s\ndue: 2099-01-01\n");
  EXPECT_TRUE(eventually([&] { return upload(one, {{"twice.c", half}}).code() == 403; }));
}

TEST_F(Publishing, FeedbackAfterTheDeadlineWaitsForTheLastStudent) {
  serve();
  const std::int64_t id = submit(one, half);
  const std::string keys = "due: 2020-01-01\nfeedback_after_due: full\nextensions: {two: 2099-01-01}\n";
  reassign(keys);
  EXPECT_THAT(dump(result_of(id, one)), Not(HasSubstr("hidden-name")));
  reassign(keys + "feedback_waits: false\n");
  EXPECT_THAT(dump(result_of(id, one)), HasSubstr("hidden-name"));
}

}  // namespace
}  // namespace judge
