#include <random>

#include "testing/served.h"

namespace judge {
namespace {

TEST_F(Served, ACourseFileHandsDownItsRosterAndANewAssignmentNeedsNoRestart) {
  space.write({{"course.yaml", "name: Algorithms\nroster: roster.csv\nassignments:\n  - first.yaml\n"},
               {"first.yaml", "id: hw\nproblems: [twice]\n"},
               {"second.yaml", "problems: [again]\n"}});
  one = parse_csv(space.judge({"invite", "course.yaml", "--data", "data"}).out, ',', "links").at(1).cell(2);
  url =
      server.emplace(space, Command{space.program, "serve", "course.yaml", "--data", "data", "--listen", "127.0.0.1:0"})
          .url;
  judged(one, right);
  space.write("course.yaml", space.read("course.yaml") + "  - {path: second.yaml}\n");
  EXPECT_TRUE(eventually([&] { return get("/assignments/second/problems/again", one).code() == 200; }));
  EXPECT_THAT(get("/", one).body, HasSubstr("Algorithms"));
  EXPECT_TRUE(ends(space.judge({"grade", "course.yaml", "data", "--out", "out"}), 0));
  EXPECT_TRUE(ends(space.judge({"grade", "first.yaml", "data", "--out", "alone"}), 2, "give the course's file"));
  EXPECT_EQ(totals("out/hw"), "one=100 two=0");
  EXPECT_EQ(totals("out/second"), "one=0 two=0");
}

TEST_F(Served, AnExportWithOtherIdsUploadsNoZerosAndCanBeSettled) {
  serve();
  judged(one, right);
  judged(two, half);
  space.write("roster.csv", "Student,ID,Section,Homework 3 (77)\n\"One, Sample\",11,A,\n\"Two, Sample\",12,A,\n");
  EXPECT_TRUE(eventually([&] { return contains(get("/changes", teacher).body, "2 could be the same person"); }));
  EXPECT_EQ(get("/assignments/hw/upload.csv", teacher).code(), 404);
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("Sample One: one is now 11"));
  act("same", {{"same:one", "11"}});
  EXPECT_THAT(get("/assignments/hw/upload.csv", teacher).body, AllOf(HasSubstr("11,A,40"), Not(HasSubstr("12,A"))));
  EXPECT_THAT(get("/", one).body, HasSubstr("40 / 100"));
  EXPECT_THAT(get("/assignments/hw/grades.csv", teacher).body, HasSubstr("two,Sample Two,20"));
}

TEST_F(Served, PointsByHandUnderAnOldIdAreNotUploadedAsAZero) {
  serve();
  act("mark", {{"student", "two"}, {"target", "twice"}, {"points", "30"}});
  space.write("roster.csv", "Student,ID,Section,Homework 3 (77)\n\"One, Sample\",11,A,\n\"Two, Sample\",12,A,\n");
  EXPECT_THAT(get("/assignments/hw/upload.csv", teacher).body, AllOf(HasSubstr("11,A,0"), Not(HasSubstr("12,A"))));
}

TEST_F(Served, ATeacherMakesNoLinkThatOpensAnotherTeachersCourse) {
  space.write({{"other.yaml", "assignments: [other_hw.yaml]\n"}, {"other_hw.yaml", "problems: [twice]\n"}});
  serve("", {"other.yaml"});
  const std::string lecturer =
      parse_csv(space.judge({"invite", "other.yaml", "--data", "data", "--staff", "lecturer"}).out, ',', "links")
          .at(1)
          .cell(2);
  EXPECT_EQ(post("/assignments/other_hw/link", lecturer, {{"student", "one"}}).code(), 403);
  EXPECT_EQ(post("/assignments/other_hw/link", lecturer, {{"student", "visitor"}}).code(), 200);
  EXPECT_EQ(get("/", one).code(), 200);
}

TEST_F(Served, AMarkThatNoLongerFitsIsAQuestionWhichACommentDoesNotSettle) {
  const auto page = [&] { return get("/assignments/hw/student?student=one", teacher).body; };
  serve("items: [{name: style, points: 10}]\n");
  judged(one, half);
  act("mark", {{"student", "one"}, {"target", "style"}, {"mark", "7"}});
  reassign("items: [{name: style, points: 5}]\n");
  EXPECT_THAT(page(), HasSubstr("above its maximum"));
  reassign("items: [{name: Style, points: 10}]\n");
  EXPECT_THAT(page(), HasSubstr("which the assignment no longer has"));
  reassign("items: [{name: style, points: 10}]\n");
  const std::string seen = std::to_string(submit(one, right));
  act("student", {{"student", "one"}, {"seen", seen}, {"comment:style", "Fine."}, {"was:comment:style", ""}});
  EXPECT_THAT(page(), HasSubstr("since replaced"));
  act("student", {{"student", "one"}, {"seen", seen}, {"keep:style", "on"}});
  EXPECT_THAT(page(), Not(HasSubstr("since replaced")));
}

TEST_F(Served, ASubmissionsPageShowsItsGradeAndTheBestStandsWhileAnotherWaits) {
  space.edit("twice/problem.yaml", "time_limit: 2", "time_limit: 300");
  serve("counts: best\ndue: 2099-01-01\nlate: {per_day: 10%}\nadjust: [{student: one, days_late: 2}]\n");
  const std::int64_t id = submit(one, half);
  result_of(id, one);
  submit(one, c_main("sleep(500);"));
  EXPECT_THAT(get(fmt::format("/submissions/{}", id), one).body, AllOf(HasSubstr("16 / 40"), HasSubstr("Late: -4")));
  EXPECT_EQ(live_totals(), "one=16 two=0");
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("could earn more"));
}

struct ModelStudent {
  std::string id;
  std::string token;
  std::vector<bool> sent_right;
  std::string mark;
  std::array<std::string, 2> shown;  // On two people's pages.

  [[nodiscard]] int points(bool is_half_right, bool counts_best) const {
    int earned = 0;
    for (const bool is_right : sent_right)
      earned = std::max(counts_best ? earned : 0, is_right != is_half_right ? 40 : 20);
    return earned + parse_number<int>(mark).value_or(0);
  }
};

// The model knows only which programs were sent, which answer is right, and the last mark that was taken.
TEST_F(Served, RandomHistoriesGiveTheGradesOfANaiveModel) {
  serve();
  std::array students{ModelStudent{"one", one}, ModelStudent{"two", two}};
  std::mt19937 random(1);
  bool is_half_right = false;
  bool counts_best = false;
  for (int step = 0; step < 80; ++step) {
    ModelStudent& student = students.at(random() % 2);
    std::string& shown = student.shown.at(random() % 2);
    const std::string typed = std::to_string(random() % 3);
    switch (random() % 8) {
      case 0:
      case 1: submit(student.token, student.sent_right.emplace_back(random() % 2 == 0) ? right : half); break;
      case 2:
        space.write("twice/data/secret/hidden-name.ans", (is_half_right = !is_half_right) ? "987654\n" : "1975308\n");
        break;
      case 3: reassign((counts_best = !counts_best) ? "counts: best\n" : ""); break;
      case 4:
        server->stop(SIGKILL);
        start();
        break;
      case 5:
        space.write("next.csv", fmt::format("id,name\none,Sample One\ntwo,Sample Two\nguest{},Sample Guest\n", step));
        fs::rename(space / "next.csv", space / "roster.csv");
        break;
      default:
        const bool is_stale = typed != shown && shown != student.mark && typed != student.mark;
        const HttpRequest::Values form{{"student", student.id}, {"mark:twice", typed}, {"was:mark:twice", shown}};
        ASSERT_EQ(post("/assignments/hw/student", teacher, form).code(), is_stale ? 409 : 303) << step;
        if (!is_stale && typed != shown) student.mark = typed;
        shown = student.mark;
    }
    if (step % 16 != 15) continue;
    const auto is_idle = [&] { return contains(get("/queue", teacher).body, "Nothing is waiting"); };
    ASSERT_TRUE(eventually(is_idle));
    act("regrade", {});
    ASSERT_TRUE(eventually(is_idle));
    for (const ModelStudent& model : students) {
      const int points = model.points(is_half_right, counts_best);
      EXPECT_THAT(words_of(live_totals()), Contains(fmt::format("{}={}", model.id, points))) << step;
      EXPECT_THAT(get("/", model.token).body, HasSubstr(fmt::format("<b>{} / 100</b>", points))) << step;
    }
    expect_grade_to_agree();
  }
}

}  // namespace
}  // namespace judge
