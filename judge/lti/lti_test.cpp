#include <random>

#include "http/client.h"
#include "testing/hosted.h"
#include "testing/visitor.h"

namespace judge {
namespace {

const std::string claim_start = "https://purl.imsglobal.org/spec/lti/claim/";

// The judge registered with testing/lti_platform.py, which has a teacher and three students.
class WithPlatform : public Hosted {
 protected:
  void SetUp() override {
    SKIP_UNLESS(space.run({"/usr/bin/python3", "-c", "import jwt, cryptography"}).exit_code == 0,
                "it needs python3-jwt and python3-cryptography");
    site = platform.emplace(space, Command{"/usr/bin/python3", in_source("judge/testing/lti_platform.py")}).url;
    members = Json::parse(R"([
      {"user_id": "t", "name": "Sample Teacher", "roles": ["Learner"], "launches_as": ["Instructor"]},
      {"user_id": "1", "name": "Sample One", "roles": ["Learner", "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"], "lis_person_sourcedid": "one"},
      {"user_id": "2", "name": "Two, Sample", "roles": ["Learner"], "email": "two@example.edu"},
      {"user_id": "3", "name": "Sample Three", "roles": ["Learner"], "lis_person_sourcedid": "three"}])");
    state({{"members", members}});
    const std::string page = post("/admin", teacher, {{"do", "address"}, {"site", site}}).body;
    registration = "/lti/register?" + page.substr(page.find("key="), 44) + "&" +
                   query_text({{"openid_configuration", site + "/configuration"}, {"registration_token", "invited"}});
    ASSERT_EQ(get(registration, "").code(), 200);
  }
  void TearDown() override { EXPECT_EQ(site.empty() ? Json::array() : state().at("faults"), Json::array()); }

  Json state(const Json& changes = Json::object()) const {  // NOLINT(modernize-use-nodiscard)
    return Answer{http_call({.url = site + "/state", .body = dump(changes)})}.json();
  }

  struct Sent {
    std::string cookie;
    HttpRequest::Values fields;
  };
  [[nodiscard]] Sent log_in(const Json& hint) const {
    const Answer login = get("/lti/login?" + query_text({{"iss", "https://platform.example"},
                                                         {"login_hint", dump(hint)},
                                                         {"lti_message_hint", "a & b"}}),
                             "");
    const Json fields = Answer{http_call({login.header("location"), {"Accept: application/json"}})}.json();
    return {cookie_of(login), {{"state", fields.at("state")}, {"id_token", fields.at("id_token")}}};
  }
  [[nodiscard]] Answer launch(const Sent& sent) const {
    return {http_call({url + "/lti/launch", {sent.cookie}, {}, sent.fields})};
  }
  [[nodiscard]] Answer launch_as(const std::string& user, const Json& claims = Json::object()) const {
    return launch(log_in({{"user", user}, {"claims", claims}}));
  }
  [[nodiscard]] std::string page_after(const Answer& launched) const {
    return http_call({url + launched.header("location"), {cookie_of(launched)}}).body;
  }
  static std::string cookie_of(const Answer& answer) {
    return "Cookie: " + std::string(split(answer.header("set-cookie"), ';').front());
  }

  [[nodiscard]] std::string course_code() const {
    return field_in(post(course + "/platform", teacher, {{"do", "code"}}).body, "code");
  }
  // Ties the course, and links to "hw".
  void place() const {
    const Answer launched = launch(log_in({{"user", "t"}, {"links", true}}));
    http_call({url + launched.header("location"),
               {cookie_of(launched)},
               {},
               {{"code", course_code()}, {"form_token", field_in(page_after(launched), "form_token")}}});
    ASSERT_EQ(
        Answer{http_call({.url = site + "/linked", .body = "JWT=" + field_in(page_after(launched), "JWT")})}.code(),
        200);
    read_again();
  }
  void read_again() const { change(course + "/platform", {{"do", "again"}, {"tie", "1"}}); }
  testing::AssertionResult tells_teacher(const std::string& text) const {  // NOLINT(modernize-use-nodiscard)
    return eventually([&] { return contains(get(course + "/platform", teacher).body, text); });
  }
  [[nodiscard]] testing::AssertionResult holds_scores(const char* scores) const {
    return eventually([&] { return nlohmann::json(state().at("scores")) == nlohmann::json::parse(scores); })
           << dump(state().at("scores"));
  }

  std::optional<ServerProcess> platform;
  std::string site;
  std::string registration;
  Json members;
};

TEST_F(WithPlatform, InAFrameWithNoCookiesATeacherLinksAndAStudentIsGraded) {
  SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
  set_up_course();
  Visitor visitor(url);
  visitor.looks_into_frame = visitor.checks_accessibility = true;
  const auto open_as = [&](const Json& hint) { visitor.open(site + "/course?" + query_text({{"hint", dump(hint)}})); };
  open_as({{"user", "t"}, {"links", true}});
  ASSERT_TRUE(visitor.shows("Sample course has no course on the judge yet"));
  EXPECT_EQ(visitor.evaluate("document.cookie = 'probe=1; SameSite=None; Secure', document.cookie"), "");
  visitor.fill("[name=code]", course_code());
  visitor.press_enter();
  ASSERT_TRUE(visitor.shows("Choose an assignment"));
  visitor.press("HW");
  ASSERT_TRUE(eventually([&] { return state().at("links").size() == 1; }));
  read_again();

  open_as({{"user", "1"}});
  ASSERT_TRUE(visitor.shows("Your solution"));
  visitor.choose("select", "solution.py");
  visitor.write_code("print(2 * int(input()))");
  visitor.press("Submit");
  ASSERT_TRUE(visitor.shows("100 / 100"));
  EXPECT_TRUE(holds_scores(R"({"1": [100, 100]})"));
  EXPECT_EQ(live_totals(), "one=100 three=0 two@example.edu=0");
  EXPECT_THAT(get("/assignments/hw", teacher).body, AllOf(HasSubstr("Sample Three"), Not(HasSubstr("Sample Teacher"))));
  visitor.open(visitor.evaluate("location.href"));
  EXPECT_TRUE(visitor.shows("open the assignment again from your course"));

  open_as({{"user", "t"}});
  ASSERT_TRUE(visitor.shows("Class report"));
  visitor.press("Mark");
  EXPECT_TRUE(visitor.shows("1 of 1 left"));
}

TEST_F(WithPlatform, AWrongLaunchIsRefused) {
  set_up_course();
  EXPECT_THAT(launch_as("1").body, HasSubstr("not set up here yet"));
  place();
  EXPECT_EQ(get(registration, "").code(), 403);
  const std::vector<std::pair<Json, std::string>> faults{
      {{{"key", "another"}}, "signature"},
      {{{"alg", "none"}}, "RS256"},
      {{{"alg", "HS256"}}, "RS256"},
      {{{"alg", "RS512"}}, "RS256"},
      {{{"claims", {{"iss", "https://other.example"}}}}, "another issuer"},
      {{{"claims", {{"aud", "other"}}}}, "another tool"},
      {{{"claims", {{"aud", {"client", "other"}}}}}, "another tool"},
      {{{"claims", {{claim_start + "deployment_id", "second"}}}}, "deployment is not registered"},
      {{{"claims", {{"exp", 1000}}}}, "expired"},
      {{{"claims", {{"nonce", "old"}}}}, "another login"},
      {{{"claims", {{claim_start + "version", "1.1"}}}}, "LTI 1.3"},
      {{{"claims", {{claim_start + "roles", Json::array()}}}}, "no part in this course"},
      {{{"links", true}}, "Only a teacher"}};
  for (auto [hint, reason] : faults) {
    hint["user"] = "1";
    const Answer answer = launch(log_in(hint));
    EXPECT_EQ(answer.code(), 403) << reason;
    EXPECT_THAT(answer.body, HasSubstr(reason));
    EXPECT_EQ(answer.header("set-cookie"), "");
  }
  const Sent right_one = log_in({{"user", "1"}});
  Sent other = log_in({{"user", "1"}});
  EXPECT_THAT(launch({other.cookie, right_one.fields}).body, HasSubstr("did not begin in this browser"));
  other.fields["id_token"] = right_one.fields.at("id_token");
  EXPECT_THAT(launch(other).body, HasSubstr("another login"));
  const Answer launched = launch(right_one);
  EXPECT_EQ(launched.header("location"), "/assignments/hw/problems/twice");
  EXPECT_THAT(launched.header("content-security-policy"), testing::EndsWith("frame-ancestors " + site));
  EXPECT_THAT(get("/", teacher).header("content-security-policy"), testing::EndsWith("frame-ancestors 'none'"));
  EXPECT_EQ(Answer{http_call({url + "/queue", {cookie_of(launched)}})}.code(), 403);
  server->stop(SIGKILL);
  start_hosting();
  EXPECT_THAT(launch(right_one).body, HasSubstr("used already"));

  EXPECT_THAT(get("/admin", teacher).body, HasSubstr("for the deployment second"));
  change("/admin", {{"do", "allow"}, {"platform", "1"}, {"asking", "second"}});
  EXPECT_EQ(launch_as("1").code(), 303);
  state({{"key", "rotated"}});
  EXPECT_EQ(launch_as("1", {{claim_start + "deployment_id", "second"}, {"aud", {"other", "client"}}, {"azp", "client"}})
                .code(),
            303);
}

TEST_F(WithPlatform, PeopleAreJoinedOnlyOnCertainEvidenceAndKeepTheirOwnDeadline) {
  space.write("roster.csv", space.read("roster.csv") + "three,Quite Another,\n");
  set_up_course({{"due", "2020-01-01"}});
  import_roster();
  place();
  ASSERT_TRUE(tells_teacher("Who is Sample Three three?"));
  EXPECT_THAT(launch_as("3").body, HasSubstr("not sure which"));
  EXPECT_THAT(page_after(launch_as("2")), AllOf(HasSubstr("Sample Two"), HasSubstr("It is closed")));
  EXPECT_EQ(
      post(course + "/platform", teacher, {{"do", "who"}, {"tie", "1"}, {"subject", "3"}, {"student", "two"}}).code(),
      400);
  change(course + "/platform", {{"do", "who"}, {"tie", "1"}, {"subject", "3"}, {"student", "three"}});
  const auto page_with_due = [&](const char* due) {
    return page_after(
        launch_as("3", {{claim_start + "custom", {{"assignment", "hw"}, {"due", "$Unknown"}, {"canvas_due", due}}}}));
  };
  EXPECT_THAT(page_with_due("2099-03-01T23:59:59-05:00"),
              AllOf(HasSubstr("Quite Another"), HasSubstr("2099-03-0"), Not(HasSubstr("It is closed"))));
  EXPECT_THAT(page_with_due("2020-01-01T23:59:59Z"), HasSubstr("It is closed"));
}

TEST_F(WithPlatform, OnlyGradesThatAreSureAndPublishedGoOutAndEachFateIsShown) {
  set_up_course({{"publish", "manual"}, {"items.0.0", "style"}, {"items.0.1", "10"}});
  import_roster();
  members[2]["takes_no_grade"] = true;
  state({{"members", members}, {"trouble", "fails"}});
  place();
  for (const auto& [student, link] : new_links()) {
    if (student != "student") judged(link, right);
  }
  act("mark", {{"student", "one"}, {"target", "style"}, {"mark", "7"}});
  ASSERT_TRUE(tells_teacher("2 held back"));
  act("publish", {});
  ASSERT_TRUE(tells_teacher("answered 500: Out of order"));
  EXPECT_TRUE(tells_teacher("1 held back, 1 waiting"));
  state({{"trouble", "limits"}});
  ASSERT_TRUE(tells_teacher("Rate Limit Exceeded"));
  change("/admin", {{"do", "rotate"}});
  state({{"trouble", ""}, {"tokens", Json::object()}});
  EXPECT_TRUE(holds_scores(R"({"1": [107, 110]})"));
  act("mark", {{"student", "two"}, {"target", "style"}, {"mark", "1"}});
  EXPECT_TRUE(tells_teacher("1 refused, 1 sent"));
  EXPECT_TRUE(tells_teacher("is not a student"));

  // The judge is one of this test's own servers, and is not among the platform's addresses.
  state({{"items", {{{"id", url + "/health"}, {"resourceId", "hw"}, {"tag", "judge"}}}}});
  read_again();
  EXPECT_TRUE(tells_teacher("is not among the platform"));
}

TEST_F(WithPlatform, APlatformThatHangsHoldsUpNoPageAndGetsItsScoreLater) {
  set_up_course();
  import_roster();
  state({{"trouble", "hangs"}});
  place();
  const std::string link = new_links().at("one");
  judged(link, half);
  ASSERT_TRUE(eventually([&] { return state().value("troubled", "") == "hangs"; }));
  judged(link, right);
  state({{"trouble", ""}});
  EXPECT_TRUE(holds_scores(R"({"1": [100, 100]})"));
}

TEST_F(WithPlatform, AfterTwentyKillsThePlatformHoldsEachLatestGrade) {
  set_up_course();
  import_roster();
  place();
  ASSERT_TRUE(tells_teacher("No grades yet"));
  const auto links = new_links();
  std::mt19937 random(1);
  for (int kill = 1; kill <= 20; ++kill) {
    for (const std::string student : {"one", "two"}) {
      if (kill == 1) judged(links.at(student), half);
      act("mark",
          {{"student", student}, {"target", "twice"}, {"mark", std::to_string(student == "one" ? kill : -kill)}});
    }
    std::this_thread::sleep_for(
        std::chrono::milliseconds(random() % 3 == 0 ? 500 + random() % 30 : random() % 30));  // When scores go out.
    server->stop(SIGKILL);
    start_hosting();
  }
  EXPECT_TRUE(holds_scores(R"({"1": [70, 100], "2": [30, 100]})"));
}

TEST_F(WithPlatform, AZeroIsTakenBackWhenTheAssignmentOpensAgain) {
  set_up_course({{"due", "2020-01-01"}});
  import_roster();
  place();
  ASSERT_TRUE(holds_scores(R"({"1": [0, 100], "2": [0, 100]})"));
  edit_draft({{"due", "2099-01-01"}});
  publish();
  EXPECT_TRUE(holds_scores(R"({"1": [null, 100], "2": [null, 100]})"));
}

TEST_F(WithPlatform, StaffWhoLeaveThePlatformLeaveHere) {
  set_up_course();
  place();
  const Answer launched = launch_as("t");
  const auto opens_gradebook = [&] {
    return http_call({url + "/assignments/hw", {cookie_of(launched)}}).status == Status::ok;
  };
  ASSERT_TRUE(opens_gradebook());
  members.erase(0);
  state({{"members", members}});
  read_again();
  EXPECT_TRUE(eventually([&] { return !opens_gradebook(); }));
}

}  // namespace
}  // namespace judge
