#include <thread>

#include "testing/served.h"

namespace judge {
namespace {

TEST_F(Served, AnAssignmentTakesWorkOnlyWhileItIsOpenForThatStudent) {
  serve("timezone: UTC\nopens: 2098-01-01\n");
  EXPECT_THAT(get("/api/assignments", one).json().at("assignments"), IsEmpty());
  EXPECT_THAT(get("/", one).body, Not(HasSubstr("twice")));
  EXPECT_EQ(get("/assignments/hw/problems/twice", one).code(), 403);
  EXPECT_EQ(upload(one, {{"a.c", right}}, {{"try", "samples"}}).code(), 403);
  EXPECT_EQ(judged(teacher, right).at("verdict"), "AC");

  reassign("timezone: UTC\ndue: " + time_from_now(-49h));
  EXPECT_THAT(upload(one, {{"a.c", right}}).json().at("error").get<std::string>(),
              HasSubstr("the assignment is closed"));
  EXPECT_THAT(post("/assignments/hw/extension", teacher, {{"student", "one"}, {"due", "2020-01-01"}}).body,
              HasSubstr("is before the class"));
  const std::string tomorrow = time_from_now(24h).substr(0, 10);
  act("extension", {{"student", "one"}, {"due", tomorrow}});
  EXPECT_EQ(get("/api/assignments", one).json().at("assignments").at(0).at("due"), tomorrow + " 23:59");
  EXPECT_EQ(upload(two, {{"a.c", right}}).code(), 403);
  judged(one, right);
  EXPECT_EQ(live_totals(), "one=40 two=0");

  reassign("timezone: UTC\nlate: {per_day: 10%, max_days: 3}\ndue: " + time_from_now(-49h));
  judged(two, right);
  EXPECT_EQ(live_totals(), "one=40 two=28");
  act("extension", {{"student", "one"}, {"due", ""}});
  EXPECT_EQ(live_totals(), "one=28 two=28");
  expect_grade_to_agree();
}

TEST_F(Served, AnExtensionNeverLeavesAStudentWorseOffThanTheClass) {
  serve("timezone: UTC\nlate: {per_day: 10%}\ndue: " + time_from_now(-50h));
  act("extension", {{"student", "one"}, {"due", time_from_now(-1h)}});
  const std::int64_t id = submit(one, right);
  result_of(id, one);
  EXPECT_THAT(get(fmt::format("/submissions/{}", id), one).body, HasSubstr("36 / 40"));
  reassign("timezone: UTC\nlate: {per_day: 10%}\ndue: 2099-01-01\n");
  EXPECT_EQ(live_totals(), "one=40 two=0");

  const std::int64_t other = submit(two, half);
  reassign("due: 2099-01-01\nfeedback: verdict\nfeedback_after_due: full\nextensions: {two: 2020-01-01}\n");
  EXPECT_THAT(result_of(other, two).at("tests"), IsEmpty());
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("the extension of two ends before"));
  reassign("opens: 2099-01-01\n");
  EXPECT_EQ(get(fmt::format("/submissions/{}", id), one).code(), 404);
}

TEST_F(Served, AStudentWhomTwoRostersNameDifferentlyIsOneStudent) {
  space.write({{"plain.csv", "id,name\none@example.edu,Sample One\ntwo,Another Person\n"},
               {"quiz.yaml", "problems: [again]\nroster: plain.csv\n"}});
  assign("roster: roster.csv\n");
  const Ran together = space.judge({"invite", "hw.yaml", "quiz.yaml", "--data", "together"});
  EXPECT_EQ(lines_of(together.out).size(), 3);
  EXPECT_TRUE(ends(together, 0, R"("two" is the id of both Sample Two and Another Person)"));

  serve();
  const std::string second =
      parse_csv(space.judge({"invite", "quiz.yaml", "--data", "data"}).out, ',', "links").at(1).cell(2);
  judged(second, right);
  judged(one, half);
  EXPECT_EQ(live_totals(), "one=20 two=0");
  judged(second, right);
  EXPECT_EQ(live_totals(), "one=40 two=0");
  one = invite("--student", "one");
  EXPECT_EQ(get("/", second).code(), 401);

  judged(two, half);
  space.write("roster.csv", "id,name,email,login\none,Sample One,one@example.edu,two\n");
  EXPECT_EQ(live_totals(), "one=40 two=20");
  EXPECT_THAT(get("/assignments/hw", teacher).body, HasSubstr("they also have work in the row"));
}

TEST_F(Served, TheTeacherIsAskedAboutAGroupAndAboutWorkAfterPointsByHand) {
  space.write("roster.csv", "id,name,group\none,Sample One,red\ntwo,Sample Two,red\nthree,Sample Three,blue\n");
  serve();
  const auto is_asked = [&] {
    return live_totals().empty() || contains(space.read("live/grades.csv"), "needs attention");
  };
  EXPECT_FALSE(is_asked());
  judged(one, right);
  EXPECT_TRUE(is_asked());
  EXPECT_THAT(get("/assignments/hw/student?student=two", teacher).body, HasSubstr("but one of their group has"));
  expect_grade_to_agree();
  act("mark", {{"student", "two"}, {"target", "twice"}, {"points", "35/40"}});
  EXPECT_FALSE(is_asked());
  judged(two, right);
  act("mark", {{"student", "two"}, {"target", "twice"}, {"points", "35"}});
  reassign("counts: best\n");
  std::this_thread::sleep_for(1s);
  judged(two, half);
  EXPECT_TRUE(is_asked());
  expect_grade_to_agree();
  act("mark", {{"student", "two"}, {"target", "twice"}, {"points", "35"}});
  EXPECT_FALSE(is_asked());
  EXPECT_EQ(live_totals(), "one=40 two=35 three=0");
}

TEST_F(Served, WithNoRosterIdsThatLookAlikeAreTwoStudents) {
  one = invite("--student", "7");
  teacher = invite("--staff", "teacher");
  assign("adjust: [{student: \"7\", problem: again, points: 5}]\n");
  start();
  judged(invite("--student", "007"), right);
  EXPECT_EQ(live_totals(), "007=40 7=5");
  expect_grade_to_agree();
}

TEST_F(Served, AnEditOfWhichFilesCountCallsForARegrade) {
  serve();
  result_of(upload(one, {{"main.c", "#include \"rest.h\"\n"}, {"rest.h", right}}).json().at("id"), one);
  EXPECT_EQ(live_totals(), "one=40 two=0");
  reassign("ignore: [rest.h]\n");
  act("regrade", {});
  result_of(1, one);
  expect_grade_to_agree();
  EXPECT_NE(live_totals(), "one=40 two=0");
}

TEST_F(Served, ANewWayOfScoringWaitsForTheRegrade) {
  serve();
  judged(one, half);
  for (const auto& [scoring, before, after] :
       {std::tuple("all_or_nothing", "one=20 two=0", "one=0 two=0"), {"tests", "one=0 two=0", "one=20 two=0"}}) {
    reassign(fmt::format("scoring: {}\n", scoring));
    EXPECT_EQ(live_totals(), before);
    act("regrade", {});
    result_of(1, one);
    EXPECT_EQ(live_totals(), after);
    expect_grade_to_agree();
  }
}

TEST_F(Served, LatenessIsTheSameOnAMachineInAnotherZone) {
  space.set("TZ", "Asia/Tokyo");
  serve("late: {per_day: 25%}\ndue: " + time_from_now(8h));
  judged(one, right);
  EXPECT_EQ(live_totals(), "one=30 two=0");
  space.set("TZ", "America/Lima");
  expect_grade_to_agree();
}

TEST_F(Served, TheLatestCountsUnlessTheBestIsAskedFor) {
  serve();
  for (const std::string& source : {half, right, wrong}) judged(one, source);
  judged(two, half);
  EXPECT_EQ(live_totals(), "one=0 two=20");
  expect_grade_to_agree();
  reassign("counts: best\n");
  EXPECT_EQ(live_totals(), "one=40 two=20");
  expect_grade_to_agree();
  for (const std::string shard : {"1", "2"})
    EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "data", "--fresh", "--shard", shard + "/2", "--out", shard}), 0));
  EXPECT_TRUE(ends(space.judge({"merge", "1", "2", "--out", "merged"}), 0));
  EXPECT_EQ(space.read("merged/grades.csv"), space.read("out/grades.csv"));
}

TEST_F(Served, OnlyWhatIsHandedInUsesUpASubmission) {
  serve("submissions: {max: 2}\nlanguages: {c: {}}\n");
  const auto left = [&] {
    return get("/api/assignments", one).json().at("assignments").at(0).at("problems").at(0).at("submissions_left");
  };
  const std::vector<std::pair<std::vector<NamedFile>, std::string>> refused{
      {{}, "there is no file"},
      {{{"notes.pdf", "%PDF"}}, "there is no source code"},
      {{{"a.c", right}, {"b.c", half}}, "both a.c and b.c"},
      {{{"a.py", "print(2)"}}, "is not allowed"},
      {{{"a.c", "\n"}}, "a.c is empty"},
      {{{"a.c", right}, {"../a.c", half}}, "two files are called"},
      {{{"a.zip", "PK"}}, "a.zip cannot be taken"}};
  for (const auto& [files, saying] : refused) {
    const Answer answer = upload(one, files);
    EXPECT_EQ(answer.code(), 400);
    EXPECT_THAT(answer.body, HasSubstr(saying));
  }
  EXPECT_THAT(upload(one, {{"a.c", right}}, {{"file", half}}).body, HasSubstr("a file has no name"));
  EXPECT_EQ(
      each_of(result_of(upload(one, {{"a.c", half}}, {{"try", "samples"}}).json().at("id"), one).at("tests"), "name"),
      Strings{"sample/1"});
  EXPECT_EQ(left(), 2);

  const std::vector<NamedFile> zipped{{"work.zip", zip_of({{"work/main.c", right}, {"__MACOSX/work/._main.c", "x"}})}};
  std::array<Json, 4> ids;
  {
    std::vector<std::jthread> clicks;
    clicks.reserve(ids.size());
    for (Json& id : ids) clicks.emplace_back([&] { id = upload(one, zipped).json(); });
  }
  EXPECT_THAT(ids, Each(ids.front()));
  EXPECT_EQ(result_of(ids.front().at("id"), one).at("verdict"), "AC");
  EXPECT_EQ(left(), 1);
  EXPECT_EQ(judged(one, half).at("verdict"), "WA");
  EXPECT_EQ(upload(one, {{"a.c", right}}).code(), 429);
  EXPECT_EQ(upload(one, {{"a.c", right}}, {{"try", "samples"}}).code(), 202);
  EXPECT_EQ(live_totals(), "one=20 two=0");

  reassign("submissions: {per_hour: 3}\n");
  submit(one, right);
  const Answer early = upload(one, {{"a.c", wrong}});
  EXPECT_EQ(early.code(), 429);
  EXPECT_THAT(parse_number<int>(early.header("retry-after")),
              testing::Optional(AllOf(testing::Gt(3000), testing::Le(3600))));
}

TEST_F(Served, AnInputOfOnesOwnGetsAnAnswerOnlyWhereACounterexampleWould) {
  space.write(
      {{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"}, {"twice/submissions/accepted/a.c", right}});
  serve();
  const auto tried = [&](const std::string& input) {
    return result_of(upload(one, {{"a.c", half}}, {{"try", "input"}, {"input", input}}).json().at("id"), one);
  };
  EXPECT_EQ(tried("21\r\n").at("first_failure").at("expected"), "42\n");
  EXPECT_THAT(dump(tried("0")), HasSubstr("the input is not valid"));
  reassign("feedback: samples\n");
  EXPECT_THAT(dump(tried("4321")),
              AllOf(HasSubstr(R"("stdout":"4321\n")"), HasSubstr("was not checked"), Not(HasSubstr("8642"))));
  EXPECT_EQ(live_totals(), "one=0 two=0");
}

TEST_F(Served, AnEditIsTakenUpAndARegradeSaysWhoseGradeChanged) {
  space.write("twice/submissions/accepted/a.c", right);
  serve();
  judged(one, right);
  judged(two, half);
  space.edit("twice/problem.yaml", "time_limit", "time_limit: [");
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  EXPECT_TRUE(eventually([&] { return contains(get("/", teacher).body, "twice/problem.yaml:"); }));
  EXPECT_THAT(get("/", one).body, Not(HasSubstr("problem.yaml")));
  EXPECT_EQ(judged(one, right + "\n").at("verdict"), "AC");
  EXPECT_EQ(post("/assignments/hw/regrade", teacher, {}).code(), 400);

  space.edit("twice/problem.yaml", "time_limit: [", "time_limit");
  EXPECT_EQ(judged(teacher, half).at("verdict"), "AC");
  EXPECT_EQ(live_totals(), "one=40 two=20");
  EXPECT_THAT(space.read("live/grades.csv"), HasSubstr("judged before the problem was edited"));
  act("regrade", {});
  EXPECT_TRUE(eventually([&] { return contains(get("/assignments/hw", teacher).body, "It is finished"); }));
  EXPECT_THAT(get("/assignments/hw", teacher).body,
              AllOf(HasSubstr("40 → 20"), HasSubstr("20 → 40"), Not(HasSubstr("was edited"))));
  EXPECT_EQ(live_totals(), "one=20 two=40");
  expect_grade_to_agree();
  EXPECT_TRUE(
      eventually([&] { return contains(get("/assignments/hw", teacher).body, "fails secret/hidden-name too"); }));
}

TEST_F(Served, WhatTheStaffEnterCountsAndIsRecorded) {
  space.write("marks.csv", "student,item,points,comment\none,style,3,from the sheet\ntwo,style,4,\n");
  serve("items: [{name: style, points: 10}]\nmarks: marks.csv\n");
  judged(one, half);
  EXPECT_EQ(live_totals(), "one=23 two=4");
  for (const char* mistake : {"11", "-1", "seven", "nan"})
    EXPECT_EQ(
        post("/assignments/hw/mark", teacher, {{"student", "one"}, {"target", "style"}, {"mark", mistake}}).code(), 400)
        << mistake;
  act("mark", {{"student", "one"}, {"target", "style"}, {"mark", "7,5"}, {"comment", "Tidy."}});
  act("mark", {{"student", "one"}, {"target", "twice"}, {"mark", "-2"}});
  act("mark", {{"student", "two"}, {"target", "again"}, {"points", "55"}});
  EXPECT_EQ(live_totals(), "one=25.5 two=59");
  EXPECT_THAT(get("/", one).body, AllOf(HasSubstr("Tidy."), HasSubstr("25.5 / 110")));
  expect_grade_to_agree();
  act("mark", {{"student", "one"}, {"target", "style"}});
  EXPECT_EQ(live_totals(), "one=21 two=59");
  EXPECT_THAT(get("/changes", teacher).body,
              AllOf(HasSubstr("<b>teacher</b> marked style: 7.5"), HasSubstr("set the points of again to 55")));
}

TEST_F(Served, AStudentWhoLeavesTheRosterKeepsTheirRowAndANewOneIsInvitedAlone) {
  serve();
  judged(two, right);
  space.write("roster.csv", "id,name\none,Sample One\nthree,Sample Three\n");
  EXPECT_EQ(live_totals(), "one=0 three=0 two=40");
  EXPECT_THAT(space.read("live/grades.csv"), HasSubstr("not on the roster"));
  EXPECT_EQ(upload(two, {{"a.c", right}}).code(), 404);
  expect_grade_to_agree();
  EXPECT_THAT(space.judge({"invite", "hw.yaml", "--data", "data"}).out,
              testing::MatchesRegex("student,name,token,link\nthree,Sample Three,[0-9a-f]{40}," + url +
                                    "/signin#[0-9a-f]{40}\n"));
  EXPECT_TRUE(ends(space.judge({"invite", "hw.yaml", "--data", "data", "--student", "four"}), 2,
                   R"(there is no student "four")"));
  fs::rename(space / "hw.yaml", space / "renamed.yaml");
  EXPECT_TRUE(ends(space.judge({"grade", "renamed.yaml", "data", "--out", "out"}), 2, "only for hw"));
}

TEST_F(Served, SubmitPrintsTheResultAndExitsAsRunDoes) {
  serve();
  space.write({{"work/main.c", "#include \"lib/two.h\"\n" + replace_all(right, "2 * n", "TWO * n")},
               {"work/lib/two.h", "#define TWO 2\n"},
               {"half.c", half},
               {"input", "5\n"}});
  const auto submitting = [&](const Strings& more) {
    Strings arguments{"submit", url, "hw"};
    append(arguments, more);
    return space.judge(arguments);
  };
  space.set("JUDGE_TOKEN", "");
  EXPECT_TRUE(ends(submitting({"twice", "half.c"}), 2, "JUDGE_TOKEN holds no token"));
  space.set("JUDGE_TOKEN", one);
  EXPECT_TRUE(ends(submitting({"twice", "half.c"}), 1, "half.c: WA (wrong answer), 2 of 3 tests passed"));
  EXPECT_TRUE(ends(submitting({"twice", "half.c", "--samples"}), 0, "Only samples were run"));
  EXPECT_TRUE(ends(submitting({"twice", "half.c", "--input", "input"}), 0, "Output:\n  10\n"));
  EXPECT_EQ(submitting({"again", "work", "--json"}).result().at("verdict"), "AC");
  EXPECT_TRUE(ends(submitting({"twic", "half.c"}), 2, R"(did you mean "twice"?)"));
  EXPECT_EQ(live_totals(), "one=80 two=0");
  server->stop();
  EXPECT_TRUE(ends(submitting({"twice", "half.c"}), 3, "no answer from"));
}

TEST_F(Served, AFirstLookNeedsNoSetUp) {
  const Command command{space.program, "serve", ".", "--data", "try", "--listen", "127.0.0.1:0"};
  url = server.emplace(space, command).url;
  const std::string link = words_of(server->printed).back();
  ASSERT_THAT(link, StartsWith(url + "/signin#"));
  teacher = link.substr(link.find('#') + 1);
  EXPECT_THAT(each_of(get("/api/assignments", teacher).json().at("assignments"), "id"), ElementsAre("again", "twice"));
  EXPECT_EQ(
      result_of(
          post("/api/assignments/twice/problems/twice/submissions", teacher, {}, {{"a.c", right}}).json().at("id"),
          teacher)
          .at("verdict"),
      "AC");
  EXPECT_THAT(post("/assignments/twice/link", teacher, {{"student", "newcomer"}}).body, HasSubstr(url + "/signin#"));
  EXPECT_THAT(get("/api/assignments/twice/grades.csv", teacher).body, HasSubstr("notes\nnewcomer,,0,0,missing\n"));
  server->stop();
  url = server.emplace(space, command).url;
  EXPECT_THAT(server->printed, Not(HasSubstr("signin#")));
  EXPECT_EQ(get("/", teacher).code(), 200);
  EXPECT_TRUE(ends(space.judge({"invite", ".", "--data", "try", "--staff", "teacher"}), 0));
  EXPECT_EQ(get("/", teacher).code(), 401);
}

}  // namespace
}  // namespace judge
