#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "http/rate_limit.h"
#include "testing/served.h"
#include "web/routes.h"

namespace judge {
namespace {

// What a route answers about the work of "one", who is in section A. A student or an assistant is in section B unless
// their name says otherwise, and an outsider has the same role in another course. That course is the C of a path.
struct RouteRow {
  std::string route;
  int nobody;
  int student;
  int assistant;
  int assistant_for_a;
  int teacher;
  int outside_student;
  int outside_staff;
};

const std::vector<RouteRow> route_rows{
    {"GET /health", 200, 200, 200, 200, 200, 200, 200},
    {"GET /assets/NAME", 200, 200, 200, 200, 200, 200, 200},
    {"GET /signin", 200, 200, 200, 200, 200, 200, 200},
    {"POST /signin", 401, 401, 401, 401, 401, 401, 401},
    {"POST /signout", 401, 303, 303, 303, 303, 303, 303},
    {"POST /shared", 401, 303, 303, 303, 303, 303, 303},
    {"GET /", 401, 200, 200, 200, 200, 200, 200},
    {"GET /assignments/A/problems/P", 401, 200, 200, 200, 200, 404, 404},
    {"GET /assignments/A/problems/P/handouts/N", 401, 200, 200, 200, 200, 404, 404},
    {"POST /assignments/A/problems/P/submissions", 401, 303, 303, 303, 303, 404, 404},
    {"POST /assignments/A/problems/P", 401, 303, 303, 303, 303, 404, 404},
    {"GET /assignments/A/problems/P/submissions", 401, 303, 303, 303, 303, 404, 404},
    {"GET /lti/jwks", 200, 200, 200, 200, 200, 200, 200},
    {"GET /lti/register", 403, 403, 403, 403, 403, 403, 403},
    {"GET /lti/login", 400, 400, 400, 400, 400, 400, 400},
    {"POST /lti/login", 400, 400, 400, 400, 400, 400, 400},
    {"POST /lti/launch", 403, 403, 403, 403, 403, 403, 403},
    {"GET /lti/place", 401, 403, 403, 403, 403, 403, 403},
    {"POST /lti/place", 401, 403, 403, 403, 403, 403, 403},
    {"GET /metrics", 401, 403, 403, 403, 403, 403, 403},
    {"POST /api/worker/beat", 401, 401, 401, 401, 401, 401, 401},
    {"GET /api/worker/jobs/ID", 401, 401, 401, 401, 401, 401, 401},
    {"GET /api/worker/jobs/ID/package", 401, 401, 401, 401, 401, 401, 401},
    {"GET /api/worker/jobs/ID/package/N", 401, 401, 401, 401, 401, 401, 401},
    {"POST /api/worker/jobs/ID/result", 401, 401, 401, 401, 401, 401, 401},
    {"GET /admin", 401, 403, 403, 403, 403, 403, 403},
    {"POST /admin", 401, 403, 403, 403, 403, 403, 403},
    {"POST /courses", 401, 403, 403, 403, 400, 403, 400},
    {"GET /courses/C/setup", 401, 404, 404, 404, 404, 403, 200},
    {"POST /courses/C/setup", 401, 404, 404, 404, 404, 403, 400},
    {"GET /courses/C/roster", 401, 404, 404, 404, 404, 403, 409},
    {"POST /courses/C/roster", 401, 404, 404, 404, 404, 403, 409},
    {"GET /courses/C/platform", 401, 404, 404, 404, 404, 403, 200},
    {"POST /courses/C/platform", 401, 404, 404, 404, 404, 403, 404},
    {"GET /courses/C/as", 401, 404, 404, 404, 404, 403, 303},
    {"GET /courses/C/files.zip", 401, 404, 404, 404, 404, 403, 200},
    {"GET /courses/C/drafts/A", 401, 404, 404, 404, 404, 403, 409},
    {"POST /courses/C/drafts/A", 401, 404, 404, 404, 404, 403, 409},
    {"GET /courses/C/drafts/A/problem", 401, 404, 404, 404, 404, 403, 409},
    {"POST /courses/C/drafts/A/problem", 401, 404, 404, 404, 404, 403, 409},
    {"POST /courses/C/drafts/A/preview", 401, 404, 404, 404, 404, 403, 409},
    {"GET /submissions/ID", 401, 404, 404, 200, 200, 404, 404},
    {"GET /submissions/ID/files/N", 401, 404, 404, 200, 200, 404, 404},
    {"POST /submissions/ID/rejudge", 401, 403, 403, 403, 303, 403, 404},
    {"GET /queue", 401, 403, 200, 200, 200, 403, 200},
    {"GET /changes", 401, 403, 200, 200, 200, 403, 200},
    {"GET /assignments/A", 401, 403, 200, 200, 200, 404, 404},
    {"GET /assignments/A/student", 401, 403, 404, 200, 200, 404, 404},
    {"POST /assignments/A/student", 401, 403, 404, 303, 303, 404, 404},
    {"POST /assignments/A/mark", 401, 403, 404, 303, 303, 404, 404},
    {"GET /assignments/A/report", 401, 403, 403, 403, 200, 404, 404},
    {"GET /assignments/A/grades.csv", 401, 403, 403, 403, 200, 404, 404},
    {"GET /assignments/A/upload.csv", 401, 403, 403, 403, 200, 404, 404},
    {"GET /assignments/A/feedback.zip", 401, 403, 403, 403, 200, 404, 404},
    {"POST /assignments/A/extension", 401, 403, 403, 403, 303, 404, 404},
    {"POST /assignments/A/regrade", 401, 403, 403, 403, 303, 404, 404},
    {"POST /assignments/A/accept", 401, 403, 403, 403, 303, 404, 404},
    {"POST /assignments/A/same", 401, 403, 403, 403, 303, 404, 404},
    {"POST /assignments/A/link", 401, 403, 403, 403, 200, 404, 404},
    {"POST /assignments/A/start", 401, 400, 400, 400, 400, 404, 404},
    {"POST /assignments/A/team", 401, 403, 404, 403, 403, 404, 404},
    {"GET /assignments/A/requests", 401, 200, 200, 200, 200, 404, 404},
    {"POST /assignments/A/requests", 401, 403, 404, 400, 400, 404, 404},
    {"GET /assignments/A/scoreboard", 401, 200, 200, 200, 200, 404, 404},
    {"GET /assignments/A/questions", 401, 200, 200, 200, 200, 404, 404},
    {"POST /assignments/A/questions", 401, 400, 400, 400, 400, 404, 404},
    {"GET /assignments/A/event-feed.ndjson", 401, 403, 403, 403, 200, 404, 404},
    {"GET /api/contests/A/scoreboard", 401, 200, 200, 200, 200, 404, 404},
    {"GET /api/contests/A/event-feed", 401, 200, 200, 200, 200, 404, 404},
    {"GET /assignments/A/marking", 401, 403, 200, 200, 200, 404, 404},
    {"POST /assignments/A/marking/show", 401, 403, 404, 200, 200, 404, 404},
    {"POST /assignments/A/marking/save", 401, 403, 404, 400, 400, 404, 404},
    {"POST /assignments/A/publish", 401, 403, 403, 403, 303, 404, 404},
    {"GET /courses/C", 401, 404, 404, 404, 404, 200, 200},
    {"GET /courses/C/grades.csv", 401, 404, 404, 404, 404, 403, 200},
    {"GET /courses/C/upload.csv", 401, 404, 404, 404, 404, 403, 404},
    {"GET /api/courses/C/grades.csv", 401, 404, 404, 404, 404, 403, 200},
    {"POST /api/assignments/A/start", 401, 400, 400, 400, 400, 404, 404},
    {"POST /api/assignments/A/publish", 401, 403, 403, 403, 200, 404, 404},
    {"GET /api/assignments", 401, 200, 200, 200, 200, 200, 200},
    {"POST /api/assignments/A/problems/P/submissions", 401, 202, 202, 202, 202, 404, 404},
    {"GET /api/submissions/ID", 401, 404, 404, 200, 200, 404, 404},
    {"GET /api/assignments/A/grades.csv", 401, 403, 403, 403, 200, 404, 404},
};

Fd connection_to(const std::string& url) {
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(*parse_number<std::uint16_t>(url.substr(url.rfind(':') + 1))),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  EXPECT_EQ(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  return socket;
}

TEST_F(Served, EveryRouteAnswersOnlyThoseWhomItIsFor) {
  space.write({{"twice/attachments/notes.txt", "notes"},
               {"roster.csv",
                "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (77)\nPoints Possible,,,,,100\n\"One, "
                "Sample\",11,one,one,A,\n\"Two, Sample\",12,two,two,B,\n"}});
  space.write({{"other.yaml", "assignments: [other_hw.yaml]\n"}, {"other_hw.yaml", "problems: [twice]\n"}});
  const auto outsider = [&](const std::string& flag, const std::string& name) {
    return parse_csv(space.judge({"invite", "other.yaml", "--data", "data", flag, name}).out, ',', "links")
        .at(1)
        .cell(2);
  };
  serve("opens: 2020-01-01\ndue: 2099-01-01\nscoreboard: {style: points, anonymous: true}\n", {"other.yaml"});
  const std::string for_a = invite("--assistant", "helper a", {"--section", "a"});
  const std::string for_b = invite("--assistant", "helper b", {"--section", "B"});
  const Strings outsiders{outsider("--student", "visitor"), outsider("--assistant", "helper c"),
                          outsider("--staff", "lecturer")};
  const std::int64_t id = submit(one, half + "// private-to-one\n");
  act("mark", {{"student", "11"}, {"target", "again"}, {"comment", "private-to-one"}});
  result_of(id, one);
  Strings listed;
  for (const Route& route : routes()) listed.push_back(fmt::format("{} {}", route.method, route.path));
  Strings expected;
  for (const RouteRow& row : route_rows) {
    expected.push_back(row.route);
    const std::string path = filled_path(words_of(row.route).back(), id) + "?student=11&person=1";
    for (const auto& [token, status] :
         {std::pair(std::string(), row.nobody),
          {std::string(40, 'f'), row.nobody},
          {two, row.student},
          {for_b, row.assistant},
          {for_a, row.assistant_for_a},
          {teacher, row.teacher},
          {outsiders[0], row.outside_student},
          {outsiders[1], contains(row.route, "/C/") || row.route == "POST /courses" ? 403 : row.outside_staff},
          {outsiders[2], row.outside_staff}}) {
      const Answer answer = row.route.starts_with("GET")
                                ? get(path, token)
                                : post(path, token, {{"target", "twice"}}, {{"twice.c", right}});
      EXPECT_EQ(answer.code(), status) << row.route << "\n" << answer.body;
      EXPECT_THAT(answer.header("content-security-policy"),
                  AllOf(StartsWith("default-src 'none'"), Not(HasSubstr("unsafe"))));
      EXPECT_TRUE(token == teacher || token == for_a ||
                  !(contains(answer.body, "private-to-one") || contains(answer.body, "Sample One") ||
                    contains(answer.body, "One, Sample")))
          << row.route;
      EXPECT_TRUE(status < 400 || !contains(row.route, "/api/") || answer.json().at("error").is_string());
    }
  }
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(expected));
}

TEST_F(Served, ACanaryInTheSecretTestsReachesNoStudent) {
  space.write({{"twice/attachments/notes.txt", "notes"},
               {"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"},
               {"twice/submissions/accepted/a.c", right}});
  serve();
  const auto leaking = [](std::string_view how) {
    return c_main(fmt::format(R"(long n; scanf("%ld", &n); if (n > 1000) {{ {} }} printf("%ld\n", 2 * n);)", how));
  };
  const std::array sources{leaking(R"(printf("%ld\n", n); fprintf(stderr, "%ld", n);)"),
                           leaking(R"(fprintf(stderr, "%ld", n); ((int*)0)[n] = 1;)"),
                           leaking(R"(char name[40]; sprintf(name, "/%ld", n); fopen(name, "w"); return 3;)")};
  std::vector<std::int64_t> ids;
  for (const std::string& source : sources) {
    ids.push_back(submit(one, source));
    ids.push_back(upload(one, {{"twice.c", source}}, {{"try", "samples"}}).json().at("id"));
  }
  const auto has_canary = [](const std::string& text) {
    return contains(text, "987654") || contains(text, "1975308") || contains(text, "hidden-name");
  };
  const auto leaks_to = [&](const std::string& token) {
    Strings leaks;
    for (const std::int64_t id : ids) {
      result_of(id, token);
      for (const Route& route : routes()) {
        for (const char* query : {"", "?part=live"}) {
          if (route.method == "GET" && has_canary(get(filled_path(route.path, id) + query, token).body))
            leaks.emplace_back(route.path);
        }
      }
    }
    return leaks;
  };
  EXPECT_THAT(leaks_to(teacher), AllOf(Contains("/submissions/ID"), Contains("/api/submissions/ID")));
  for (const std::string level : {"counterexample", "samples", "verdict"}) {
    reassign("feedback: " + level + "\ndue: 2099-01-01\nfeedback_after_due: full\n");
    EXPECT_THAT(leaks_to(one), IsEmpty()) << level;
  }
  reassign("feedback: verdict\ndue: 2020-01-01\nfeedback_after_due: full\nextensions: {one: 2099-01-01}\n");
  EXPECT_FALSE(has_canary(dump(result_of(ids.front(), one))));
  reassign("feedback: verdict\ndue: 2020-01-01\nfeedback_after_due: full\n");
  EXPECT_TRUE(has_canary(dump(result_of(ids.front(), one))));
}

TEST_F(Served, ANewLinkEndsTheOldOneAndItsSignIns) {
  serve("", {"--url", "https://judge.example.edu/course/", "-v"});
  EXPECT_EQ(get("/signin", "").header("set-cookie"), "");
  const Answer signed_in = post("/course/signin", "", {{"token", "https://judge.example.edu/course/signin#" + one}});
  EXPECT_EQ(signed_in.header("location"), "/course/");
  const std::string set = signed_in.header("set-cookie");
  EXPECT_THAT(set, AllOf(HasSubstr("; HttpOnly"), HasSubstr("; SameSite=Lax"), HasSubstr("; Secure"),
                         HasSubstr("Path=/course/")));
  const std::string cookie = set.substr(0, set.find(';'));
  const auto with_cookie = [&](const std::string& path) {
    return Answer{http_call({url + path, {"Cookie: " + cookie}})};
  };
  EXPECT_THAT(with_cookie("/").body,
              AllOf(HasSubstr("Sample One"), HasSubstr(R"(href="/course/assignments/hw/problems/twice")")));
  EXPECT_EQ(with_cookie("/api/assignments").code(), 401);
  EXPECT_EQ(get("/api/assignments", cookie.substr(cookie.find('=') + 1)).code(), 401);
  for (const fs::path& file : {space / "data/judge.db", space / "data/judge.db-wal", space / "server.log"})
    EXPECT_THAT(read_file(file), AllOf(Not(HasSubstr(one)), Not(HasSubstr(cookie.substr(cookie.find('=') + 1)))))
        << file;

  const std::string renewed = invite("--student", "ONE@example.edu");
  EXPECT_EQ(with_cookie("/").code(), 401);
  EXPECT_EQ(get("/", one).code(), 401);
  EXPECT_THAT(get("/", renewed).body, HasSubstr("Sample One"));
  EXPECT_EQ(get("/", two).code(), 200);
}

TEST_F(Served, AFormFromAnotherSiteDoesNothing) {
  serve();
  const std::string set = post("/signin", "", {{"token", teacher}}).header("set-cookie");
  const std::string cookie = "Cookie: " + set.substr(0, set.find(';'));
  const std::string page = http_call({url + "/", {cookie}}).body;
  const std::string token = page.substr(page.find(R"(name="form_token" value=")") + 25, 64);
  const auto mark = [&](const std::string& header, const std::string& form_token) {
    return Answer{http_call({url + "/assignments/hw/mark",
                             {cookie, header},
                             {},
                             {{"student", "one"}, {"target", "twice"}, {"mark", "5"}, {"form_token", form_token}}})}
        .code();
  };
  EXPECT_EQ(mark("Origin: " + url, ""), 403);
  EXPECT_EQ(mark("Origin: " + url, std::string(64, '0')), 403);
  EXPECT_EQ(mark("Origin: http://other.example", token), 403);
  EXPECT_EQ(mark("Sec-Fetch-Site: same-site", token), 403);
  EXPECT_EQ(Answer{http_call({url + "/signin", {"Origin: null"}, {}, {{"token", one}}})}.code(), 403);
  EXPECT_EQ(live_totals(), "one=0 two=0");
  EXPECT_EQ(mark("Origin: " + url, token), 303);
  EXPECT_EQ(live_totals(), "one=5 two=0");
}

TEST_F(Served, AProxysHeaderIsHeededOnlyWhereItIsAskedFor) {
  const auto as = [&](const Strings& headers, const std::string& path = "/") {
    return Answer{http_call({url + path, headers})};
  };
  serve();
  EXPECT_EQ(as({"X-User: teacher"}).code(), 401);
  server->stop();
  EXPECT_TRUE(
      ends(space.judge({"serve", "hw.yaml", "--data", "data", "--listen", "0.0.0.0:0", "--trust-header", "X-User"}), 2,
           "listen on 127.0.0.1"));
  start({"--trust-header", "X-User"});
  EXPECT_THAT(as({"x-user: two@example.edu"}).body, HasSubstr("Sample Two"));
  EXPECT_EQ(as({"X-User: two"}, "/queue").code(), 403);
  EXPECT_EQ(as({"X-User: teacher"}, "/queue").code(), 200);
  EXPECT_EQ(as({"X-User: teacher"}, "/api/assignments").code(), 401);
  EXPECT_EQ(as({"X-User: stranger"}).code(), 403);
  EXPECT_EQ(as({"X-User: teacher", "X-User: two"}).code(), 400);
  EXPECT_EQ(Answer{http_call({url + "/assignments/hw/regrade", {"X-User: teacher"}, {}, {{"form_token", ""}}})}.code(),
            403);
}

TEST_F(Served, NoSubmittedProgramCanReadTheData) {
  serve();
  const std::string reader =
      c_main(fmt::format(R"(puts(fopen("{}", "r") ? "read" : "refused");)", (space / "data/judge.db").string()));
  EXPECT_EQ(
      result_of(upload(one, {{"a.c", reader}}, {{"try", "input"}}).json().at("id"), one).at("tests").at(0).at("stdout"),
      "refused\n");
  const auto refused = [&](const Strings& more, std::string_view saying) {
    Strings arguments{"serve", "hw.yaml", "--listen", "127.0.0.1:0"};
    append(arguments, more);
    return ends(space.judge(arguments), 2, saying);
  };
  EXPECT_TRUE(refused({"--data", "other", "--isolation", "none"}, "with no sandbox"));
  EXPECT_TRUE(refused({"--data", "/usr/lib/judge-data"}, "submitted programs can read"));
  EXPECT_TRUE(refused({"--data", "twice/course"}, "it lies in the problem twice"));
  EXPECT_TRUE(refused({"--data", "again/.."}, "is not a server's data folder"));
  EXPECT_TRUE(refused({"--data", "data"}, "another server is using it"));
}

TEST_F(Served, WhatPassesALimitIsRefusedAndIdleConnectionsHoldNoThread) {
  serve();
  EXPECT_EQ(upload(one, {{"a.c", std::string(mebibytes(5).size(), ' ')}}).code(), 413);
  EXPECT_EQ(upload("", {{"a.c", std::string(mebibytes(1).size(), ' ')}}).code(), 401);
  EXPECT_EQ(
      upload(one, {{"a.zip", zip_of({{"a.c", right}, {"b.txt", std::string(mebibytes(20).size(), ' ')}})}}).code(),
      400);
  EXPECT_EQ(Answer{http_call({url + "/health", {"X-Long: " + std::string(40'000, 'x')}})}.code(), 431);

  const auto threads = [&] { return entries_of(fmt::format("/proc/{}/task", server->pid())).size(); };
  const std::size_t before = threads();
  std::vector<Fd> idle;
  for (int i = 0; i < 300; ++i)
    idle.emplace_back(connection_to(url))
        .write(i % 2 == 0 ? "GET / HT" : "POST /signin HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\ntoken=");
  EXPECT_EQ(get("/api/assignments", one).code(), 200);
  EXPECT_LT(threads(), before + 5);  // The judge may start one of its own meanwhile.

  EXPECT_TRUE(eventually([&] {
    for (int i = 0; i < 500; ++i) {
      if (http_call({url + "/api/submissions/0", {"Authorization: Bearer " + one}}).status == Status::too_many)
        return true;
    }
    return false;
  }));
  EXPECT_EQ(get("/api/assignments", two).code(), 200);
}

TEST(RateLimit, AllowsABurstAndThenASteadyRate) {
  RateLimit limit(10, 3);
  const RateLimit::Clock::time_point start = RateLimit::Clock::now();
  const auto allowed = [&](const std::string& caller, std::chrono::milliseconds later) {
    int count = 0;
    while (limit.allows(caller, start + later)) ++count;
    return count;
  };
  EXPECT_EQ(allowed("a", 0ms), 3);
  EXPECT_EQ(allowed("b", 0ms), 3);
  EXPECT_EQ(allowed("a", 250ms), 2);
  EXPECT_EQ(allowed("a", 1h), 3);
}

TEST_F(Served, AnyoneCanBeRemovedEvenUnderSingleSignOn) {
  serve("", {"--trust-header", "X-User"});
  const auto as = [&](const std::string& user, const std::string& path) {
    return Answer{http_call({url + path, {"X-User: " + user}})}.code();
  };
  const std::string by_mistake = invite("--staff", "two");
  EXPECT_EQ(as("two", "/queue"), 200);
  EXPECT_TRUE(
      ends(space.judge({"invite", "hw.yaml", "--data", "data", "--remove", "two"}), 0, "removed from the staff"));
  EXPECT_EQ(as("two", "/queue"), 403);
  EXPECT_EQ(get("/", by_mistake).code(), 401);
  EXPECT_EQ(as("two", "/assignments/hw/problems/twice"), 200);
  EXPECT_TRUE(ends(space.judge({"invite", "hw.yaml", "--data", "data", "--remove", "two"}), 0));
  EXPECT_EQ(as("two", "/assignments/hw/problems/twice"), 404);
  EXPECT_EQ(get("/", two).code(), 401);
  EXPECT_THAT(space.judge({"invite", "hw.yaml", "--data", "data"}).out, Not(HasSubstr("two")));
  EXPECT_EQ(get("/assignments/hw/problems/twice", invite("--student", "two")).code(), 200);
  EXPECT_TRUE(ends(space.judge({"invite", "hw.yaml", "--data", "data", "--remove", "nobody"}), 2, "there is nobody"));
  EXPECT_TRUE(ends(space.judge({"invite", "hw.yaml", "--data", "typo"}), 0, "typo is a new data folder"));
}

TEST_F(Served, SignOutHoldsUnderSingleSignOnAndAnotherSitesCookieDoesNoHarm) {
  serve("", {"--trust-header", "X-User", "--sign-out-url", "https://login.example.edu/out"});
  const auto cookie_from = [](const Answer& answer, const std::string& having) {
    for (const auto& [name, value] : answer.headers) {
      if (name == "set-cookie" && contains(value, having))
        return "Cookie: other=a,b c; " + value.substr(0, value.find(';'));
    }
    return std::string();
  };
  const std::string page = http_call({url + "/", {"X-User: one"}}).body;
  const std::string token = page.substr(page.find(R"(name="form_token" value=")") + 25, 64);
  const Answer left{http_call({url + "/signout", {"X-User: one"}, {}, {{"form_token", token}}})};
  const Strings afterwards{"X-User: one", cookie_from(left, "-out=")};
  EXPECT_EQ(Answer{http_call({url + "/", afterwards})}.code(), 401);
  EXPECT_THAT(http_call({url + left.header("location"), afterwards}).body, HasSubstr("login.example.edu"));
  const Answer shared = post("/signin", "", {{"token", one}, {"shared", "on"}});
  EXPECT_THAT(shared.header("set-cookie"), Not(HasSubstr("Max-Age")));
  EXPECT_EQ(Answer{http_call({url + "/", {cookie_from(shared, "judge-")}})}.code(), 200);
}

}  // namespace
}  // namespace judge
