#include <random>

#include "course/store/database.h"
#include "testing/served.h"

namespace judge {
namespace {

// In Berlin, the clocks go forward on 29 March 2026.
class MadeUpTerm : public Served {
 protected:
  struct Work {
    std::string assignment;
    std::string student;
    bool is_right;
    std::string time;
  };

  MadeUpTerm() {
    space.write({{"roster.csv",
                  "id,name,section,group\none,Łukasz Sample,A,x\ntwo,Sample Walker,B,x\nthree,Sample "
                  "Three,A,y\nfour,Sample Four,B,y\n"},
                 {"marks.csv", "student,item,points\none,style,15\ntwo,twice,-10\nfour,style,10\n"},
                 {"term.yaml", R"(roster: roster.csv
timezone: Europe/Berlin
assignments:
  - {path: exam.yaml, category: exam}
  - {path: hw3.yaml, category: homework}
  - {path: hw1.yaml, category: homework}
  - {path: hw2.yaml, category: homework}
  - {path: project.yaml, category: project}
categories: {homework: {weight: 40, drop_lowest: 1}, project: {weight: 30}, exam: {weight: 30}}
slip_days: 2
accommodations: {three: {time: 1.5}, four: {days: 2}}
)"}});
  }

  void write_assignments(const std::string& year) const {
    const auto write = [&](const std::string& id, const std::string& due, const std::string& keys) {
      space.write(id + ".yaml", fmt::format("problems: [{{path: twice, points: {}}}]\ndue: {}-{}\n{}\n",
                                            id == "project" ? 80 : 100, year, due, keys));
    };
    write("hw1", "03-01 23:59", "late: {per_day: 10%, grace: 15m}");
    write("hw2", "03-28 23:59", "late: {per_day: 10%}");
    write("hw3", "04-10 12:00", "late: {per_hour: 2%}");
    write(
        "project", "05-01",
        "late: {per_day: 10%}\nslip_days: false\nteams: roster\nitems: [{name: style, points: 20}]\nmarks: marks.csv");
    write("exam", "06-01 12:00", "duration: 60m\nlate: {max_days: 0}");
  }

  static std::int64_t utc_of_berlin(const std::string& time) {
    return utc_of(parse_timestamp(time), "Europe/Berlin").count();
  }

  const std::vector<Work> handed_in{
      {"hw1", "one", true, "2026-03-02 00:10"},         // In the grace: 100.
      {"hw2", "one", true, "2026-03-30 00:30"},         // Under 24 hours, but on the second day: two slip days, 100.
      {"hw3", "one", true, "2026-04-10 14:30"},         // Three hours: 94.
      {"hw1", "two", true, "2026-03-04 10:00"},         // Two slip days and one more: 90.
      {"hw2", "two", false, "2026-03-29 23:30"},        // One day: 45.
      {"hw3", "two", true, "2026-04-09 09:00"},         // 100.
      {"hw2", "three", false, "2026-03-20 09:00"},      // 50.
      {"hw3", "three", true, "2026-04-10 13:30"},       // A slip day: 100.
      {"hw1", "four", true, "2026-03-03 20:00"},        // Within their two days: 100.
      {"hw3", "four", false, "2026-04-10 11:00"},       // 50.
      {"project", "one", true, "2026-04-30 10:00"},     // 80 and 15, and "two" loses 10.
      {"project", "three", false, "2026-05-03 10:00"},  // Within the days of "four": 40 and 10.
      {"exam", "one", true, "2026-06-01 09:50"},       {"exam", "two", false, "2026-06-01 09:30"},
      {"exam", "three", true, "2026-06-01 10:20"}};  // Within their 90 minutes.
  const std::string worked_out =
      "student,name,section,exam,hw3,hw1,hw2,project,total,notes\n"
      "one,Łukasz Sample,A,100,94,100,100,95,98.5,\"hw3: dropped; hw2: 2 slip days\"\n"
      "two,Sample Walker,B,50,100,90,45,85,78.5,\"hw1: 2 slip days; hw2: dropped\"\n"
      "three,Sample Three,A,100,100,0,50,50,75,\"hw3: 1 slip day; hw1: dropped\"\n"
      "four,Sample Four,B,0,50,100,0,50,45,hw2: dropped\n";
};

TEST_F(MadeUpTerm, GivesTheTotalsThatWereWorkedOutFromDownloads) {
  write_assignments("2026");
  for (const Work& work : handed_in) {
    const std::string stamp = replace_all(replace_all(work.time, " ", "-"), ":", "-");
    space.write(fmt::format("downloads/{0}/{0}_{1}_attempt_{2}-00_twice.c", work.assignment, work.student, stamp),
                work.is_right ? right : half);
  }
  EXPECT_TRUE(ends(space.judge({"grade", "term.yaml", "downloads", "--out", "out"}), 0));
  EXPECT_EQ(replace_all(space.read("out/grades.csv"), "\r", ""), worked_out);
}

TEST_F(MadeUpTerm, GivesThemOnThePagesAndFromTheServersData) {
  write_assignments("2099");
  serve_course("term.yaml");
  const std::map<std::string, std::string> tokens{
      {"one", one}, {"two", two}, {"three", invite("--student", "three")}, {"four", invite("--student", "four")}};
  std::vector<Work> sent = handed_in;
  sent.push_back({"exam", "two", true, "2026-06-01 10:20"});  // After their hour.
  Database database(space / "data/judge.db");
  for (const Work& work : sent) {
    const std::string& token = tokens.at(work.student);
    if (work.assignment == "exam") {
      EXPECT_EQ(post("/api/assignments/exam/start", token, {}).code(), 200);
    }
    const std::int64_t id = post("/api/assignments/" + work.assignment + "/problems/twice/submissions", token, {},
                                 {{"twice.c", work.is_right ? right : half}})
                                .json()
                                .at("id");
    result_of(id, token);
    database.run("UPDATE submissions SET arrived = ? WHERE id = ?", utc_of_berlin(work.time), id);
  }
  server->stop();
  database.run("UPDATE changes SET made = ? WHERE value = 'started'", utc_of_berlin("2026-06-01 09:00"));
  write_assignments("2026");
  start();
  EXPECT_EQ(replace_all(get("/api/courses/term/grades.csv", teacher).body, "\r", ""), worked_out);
  expect_grade_to_agree();
  EXPECT_THAT(get("/courses/term", one).body, AllOf(HasSubstr(">98.5%<"), HasSubstr("0 slip days left")));
  EXPECT_THAT(get("/courses/term", tokens.at("three")).body, AllOf(HasSubstr(">75%<"), HasSubstr("1 slip day left")));

  const auto listed = [&](const std::string& path) {
    const std::string page = get(path, teacher).body;
    std::map<std::size_t, std::string> places;
    for (const auto& [id, token] : tokens) places[page.find("<td>" + id + "<")] = id;
    std::string ids;
    for (const auto& [place, id] : places) ids += place == std::string::npos ? "" : id + " ";
    return ids;
  };
  EXPECT_EQ(listed("/courses/term?sort=total"), "four three two one ");
  EXPECT_EQ(listed("/courses/term?section=B&sort=-total"), "two four ");
  EXPECT_EQ(listed("/courses/term?search=lukasz"), "one ");
  EXPECT_EQ(listed("/assignments/hw3?search=WA"), "four ");
}

TEST_F(Served, AStudentIsToldWhatHandingInNowWouldCost) {
  space.write("term.yaml", "assignments: [hw.yaml]\nslip_days: 1\n");
  assign("timezone: UTC\nlate: {per_hour: 1%}\ndue: " + time_from_now(-25h - 30min));
  serve_course("term.yaml");
  const auto page = [&] { return get("/assignments/hw/problems/twice", one).body; };
  EXPECT_THAT(page(), AllOf(HasSubstr("uses 1 of your 1 slip day"), HasSubstr("2 hours late (-2%)"),
                            Not(HasSubstr("could lower"))));
  judged(one, right);
  EXPECT_THAT(page(), AllOf(HasSubstr("which earns 39.2 / 40, and could lower your grade"), Not(HasSubstr("uses 1"))));
}

TEST_F(Served, ATeamNeedsConsentAndHasOneQuotaAndOneWhoLeavesKeepsItsWork) {
  serve("teams: {size: 2}\nsubmissions: {max: 2}\n");
  const auto team = [&](const std::string& token, const std::string& action, const std::string& other) {
    return post("/assignments/hw/team", token, {{"do", action}, {"with", other}}).code();
  };
  const std::int64_t first = submit(one, half);
  result_of(first, one);
  EXPECT_EQ(team(two, "accept", "one"), 409);
  EXPECT_EQ(team(two, "invite", "one"), 303);
  EXPECT_EQ(get(fmt::format("/submissions/{}", first), two).code(), 404);
  EXPECT_EQ(team(one, "accept", "two"), 303);
  EXPECT_EQ(live_totals(), "one=20 two=20");
  judged(two, right);
  EXPECT_EQ(upload(one, {{"twice.c", wrong}}).code(), 429);
  act("student",
      {{"student", "two"}, {"mark:twice", "-1"}, {"was:mark:twice", ""}, {"own:twice", "-5"}, {"was:own:twice", ""}});
  EXPECT_EQ(live_totals(), "one=39 two=34");
  EXPECT_EQ(team(one, "leave", ""), 303);
  judged(two, half);
  EXPECT_EQ(live_totals(), "one=39 two=14");
  expect_grade_to_agree();
}

TEST_F(Served, MarksAndRequestsFromBeforeATeamReachNoNewMemberAndAreAskedAbout) {
  serve("teams: {size: 2}\n");
  judged(one, right);
  act("mark", {{"student", "one"}, {"target", "twice"}, {"points", "0"}, {"comment", "private remark"}});
  ASSERT_EQ(post("/assignments/hw/requests", one, {{"target", "twice"}, {"text", "private plea"}}).code(), 303);
  act("team", {{"student", "one"}, {"with", "two"}, {"do", "invite"}});
  for (const char* page : {"/", "/assignments/hw/requests", "/submissions/1"})
    EXPECT_THAT(get(page, two).body, Not(HasSubstr("private")));
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("are set aside, such as 0 for twice"));
  act("mark", {{"student", "two"}, {"target", "twice"}, {"mark", "-3"}});
  EXPECT_THAT(get("/assignments/hw", teacher).body, Not(HasSubstr("set aside")));
  act("team", {{"student", "one"}, {"do", "leave"}});
  EXPECT_EQ(live_totals(), "one=37 two=0");
}

TEST_F(Served, ATickFollowsItsEntryOnlyWhereThatIsCertain) {
  const auto rubric = [](const std::string& entries) {
    return "items: [{name: style, points: 10, rubric: [" + entries + "]}]\n";
  };
  serve(rubric("{text: A, points: -2}, {text: B, points: -3}"));
  judged(one, right);
  const auto step = [&](const std::string& name) {
    return post("/assignments/hw/marking/save", teacher,
                {{"person", "1"}, {"seen", "1"}, {"step", name}, {"target", "style"}, {"key", "file:B"}, {"text", "1"}})
        .code();
  };
  ASSERT_EQ(step("tick"), 200);
  EXPECT_EQ(post("/assignments/hw/marking/show", teacher, {}).json().at("left"), "1 of 1 left");
  ASSERT_EQ(step("finish"), 200);
  EXPECT_EQ(post("/assignments/hw/marking/show", teacher, {}).json().at("left"), "0 of 1 left");
  reassign(rubric("{text: A, points: -2}, {text: Bee, points: -4}, {text: C, points: -5}"));
  EXPECT_EQ(live_totals(), "one=46 two=0");
  reassign(rubric("{text: Bee, points: -4}, {text: Ay, points: -1}"));
  EXPECT_EQ(live_totals(), "one= two=0");
}

// Two students in a course of "hw" and an earlier assignment, with one slip day.
struct TermModel {
  struct Sent {
    std::set<std::size_t> owners;
    bool is_right;
  };

  [[nodiscard]] bool is_ticked(std::size_t student) const {
    return (is_team ? std::max(ticks[0], ticks[1]) : ticks.at(student)).second;
  }
  [[nodiscard]] bool has_marks_of_one() const { return !is_finished_together || ticked_alone[0] || ticked_alone[1]; }
  [[nodiscard]] int judged_points(std::size_t student) const {
    bool is_right = false;
    for (const Sent& work : sent) is_right = is_team || work.owners.contains(student) ? work.is_right : is_right;
    const int slip_days = student == 0 && is_early_late ? 0 : 1;
    return (is_right ? 40 : 20) * (10 - std::max(days_late - slip_days, 0)) / 10;
  }
  [[nodiscard]] int total(std::size_t student) const {
    return judged_points(student) + 10 - (is_ticked(student) ? cost : 0);
  }

  [[nodiscard]] std::set<std::size_t> team_of(std::size_t student) const {
    return is_team ? std::set<std::size_t>{0, 1} : std::set{student};
  }
  void tick(std::size_t student, int step, bool is_on) {
    if (is_ticked(student) == is_on) return;
    for (const std::size_t member : team_of(student)) {
      ticks.at(member) = {step, is_on};
      ticked_alone.at(member) = is_on && !is_team;
    }
  }

  std::vector<Sent> sent{{{0}, true}, {{1}, false}};
  std::array<std::pair<int, bool>, 2> ticks{};  // The step, and whether it ticked.
  std::array<bool, 2> ticked_alone{};
  bool is_finished_together = false;
  int cost = 2;
  int days_late = 0;
  bool is_early_late = false;  // Only the first student has work there.
  bool is_team = false;
  bool is_published = false;
};

TEST_F(Served, RandomHistoriesOfATermGiveTheGradesOfANaiveModel) {
  TermModel model;
  const auto keys = [&] {
    return fmt::format(
        "teams: {{size: 2}}\npublish: manual\nlate: {{per_day: 10%}}\ndue: {}\nitems: [{{name: style, points: 10, "
        "rubric: [{{text: Odd, points: -{}}}]}}]\n",
        time_from_now(12h - model.days_late * 24h), model.cost);
  };
  const auto write_early = [&] {
    space.write("early.yaml",
                fmt::format("problems: [twice]\nlate: {{per_day: 10%}}\ndue: 2020-01-01\nextensions: {{one: {}}}\n",
                            time_from_now(model.is_early_late ? -12h : 12h)));
  };
  space.write("term.yaml", "roster: roster.csv\ntimezone: UTC\nassignments: [hw.yaml, early.yaml]\nslip_days: 1\n");
  assign(keys());
  write_early();
  serve_course("term.yaml");
  const std::array tokens{one, two};
  const auto mark = [&](std::size_t student, const std::string& step, bool ticks) {
    return post("/assignments/hw/marking/save", teacher,
                {{"person", std::to_string(student + 1)},
                 {"step", step},
                 {"target", "style"},
                 {"key", "file:Odd"},
                 {"text", ticks ? "1" : ""}})
        .code();
  };
  result_of(post("/api/assignments/early/problems/twice/submissions", one, {}, {{"twice.c", right}}).json().at("id"),
            one);
  for (const std::size_t student : {0U, 1U}) {
    judged(tokens.at(student), student == 0 ? right : half);
    ASSERT_EQ(mark(student, "finish", false), 200);
  }
  std::mt19937 random(1);
  for (int step = 1; step <= 60; ++step) {
    const std::size_t student = random() % 2;

    const bool choice = random() % 2 == 0;
    switch (random() % 6) {
      case 0:
        judged(tokens.at(student),
               model.sent.emplace_back(TermModel::Sent{model.team_of(student), choice}).is_right ? right : half);
        break;
      case 1:
        act("team",
            {{"student", "one"}, {"with", "two"}, {"do", (model.is_team = !model.is_team) ? "invite" : "leave"}});
        if (!model.is_team || !model.has_marks_of_one()) break;
        ASSERT_EQ(live_totals(), "one= two=");
        ASSERT_EQ(mark(student, "finish", false), 200);
        model.ticks.fill({step, false});
        model.ticked_alone = {};
        model.is_finished_together = true;
        break;
      case 2: act("publish", {{"hold", (model.is_published = choice) ? "" : "1"}}); break;
      case 3:
        server->stop(SIGKILL);
        model.cost = static_cast<int>(1 + random() % 3);
        model.days_late = static_cast<int>(random() % 3);
        model.is_early_late = choice;
        assign(keys());
        write_early();
        start();
        break;
      default: ASSERT_EQ(mark(student, "tick", choice), 200); model.tick(student, step, choice);
    }
    ASSERT_EQ(live_totals(), fmt::format("one={} two={}", model.total(0), model.total(1))) << step;
    const int seen = model.is_published ? model.total(student) : model.judged_points(student);
    EXPECT_THAT(get("/", tokens.at(student)).body, HasSubstr(fmt::format("<b>{} / 110</b>", seen))) << step;
    if (step % 15 == 0) expect_grade_to_agree();
  }
}

}  // namespace
}  // namespace judge
