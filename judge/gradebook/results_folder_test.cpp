#include <csignal>
#include <thread>

#include "grammar/generate/random.h"
#include "testing/course.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(SampleClass, GetsTheSameVerdictsWithAnyNumberOfJobsAndAsAnyUser) {
  for (const auto& [jobs, as_user] : {std::pair("-j1", false), {"-j8", false}, {"-j1", true}, {"-j8", true}}) {
    Workspace space;
    space.copy("problems/sos", "sos");
    space.copy("testdata/class", "class");
    if (as_user) space.become_ordinary_user();
    const Ran ran = space.judge({"grade", "sos", "class", "--out", "out", "--json", "--fresh", jobs});
    EXPECT_TRUE(ends(ran, 0));
    EXPECT_EQ(join(each_of(ran.json().at("results"), "verdict"), " "), "AC AC AC WA WA WA TLE MLE OLE RTE CE WA")
        << jobs;
    EXPECT_EQ(space.read("out/results.json"), ran.out);
  }
}

TEST_F(Course, ScoringIsByTestsOrCasesOrAllOrNothing) {
  space.write({{"twice/data/secret/small.ans", "Case 1: 4\nCase 2: 4\nCase 3: 4\n"},
               {"twice/data/secret/hidden-name.ans", "Case 1: 4\nCase 2: 5\n"}});
  for (const auto& [scoring, total] :
       {std::pair("tests", "ann=20"), {"cases", "ann=32"}, {"all_or_nothing", "ann=0"}}) {
    assign(fmt::format("scoring: {}\n", scoring));
    grade({{"ann/twice.c", c_main(R"(puts("Case 1: 4\nCase 2: 4"); if (getchar() == '2') puts("Case 3: 4");)")}});
    EXPECT_EQ(totals(), total);
  }
}

TEST_F(Course, AnAnswerThatTheProblemsOwnSolutionFailsIsPointedOut) {
  space.write({{"twice/submissions/accepted/a.c", right}, {"twice/data/secret/small.ans", "5\n"}});
  EXPECT_THAT(dump(grade({{"ann/twice.c", right}}).at("notices")), HasSubstr("fails secret/small too"));
}

TEST_F(Course, AJudgeErrorIsNoGradeAndErasesNone) {
  assign("roster: roster.csv\n");
  space.write({{"roster.csv", "Student,ID,Section,Homework 3 (1)\nann,1,A,30\nbo,2,A,70\n"},
               {"again/output_validator/a.c", c_main("abort();")}});
  grade({{"ann_1_1_twice.c", right}, {"bo_2_2_again.c", right}}, 3);
  EXPECT_EQ(totals(), "1=40 2=");
  EXPECT_EQ(space.read("out/upload.csv"), "Student,ID,Section,Homework 3 (1)\nann,1,A,40\n");
}

TEST_F(Course, FeedbackShowsNothingOfTheSecretTestsBelowFull) {
  const std::string crash = c_main(R"(int n; scanf("%d", &n); if (n > 9) return n * 9999; printf("%d", 2 * n);)");
  for (const std::string level : {"verdict", "samples", "counterexample", "full"}) {
    assign("feedback: " + level);
    grade({{"ann/twice.c", half}, {"ann/again.c", crash}, {"bo/twice.c", right + "// bo's own"}});
    for (const char* file : {"out/feedback/ann.txt", "out/feedback/ann.html"}) {
      for (const char* secret : {"987654", "hidden-name"})
        EXPECT_EQ(contains(space.read(file), secret), level == "full") << level << file << secret;
      EXPECT_THAT(space.read(file), Not(HasSubstr("s own")));
    }
  }
}

TEST_F(Course, TheCounterexampleIsShownFromItsOwnLevelUp) {
  space.write(
      {{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..1000000}}"}, {"twice/submissions/accepted/a.c", right}});
  const std::string below_7777 = c_main(R"(int n; scanf("%d", &n); printf("%d", n < 7777 ? 2 * n : 0);)");
  for (const std::string level : {"verdict", "samples", "counterexample", "full"}) {
    assign("feedback: " + level);
    grade({{"ann/twice.c", below_7777}});
    for (const char* file : {"out/feedback/ann.txt", "out/feedback/ann.html"}) {
      EXPECT_EQ(contains(space.read(file), "15554"), level == "counterexample" || level == "full") << level << file;
      EXPECT_TRUE(level == "full" || !contains(space.read(file), "987654")) << level << file;
    }
  }
}

TEST_F(Course, ACounterexampleThatStaysLargeIsWithheld) {
  space.write({{"twice/judge.yaml", "input: {lines: [s], where: {s: {chars: a-z, length: 2000}}}"},
               {"twice/submissions/accepted/a.c", c_main("puts(\"4\");")},
               {"twice/data/sample/1.in", std::string(2000, 'z')},
               {"twice/data/sample/1.ans", "4"},
               {"twice/data/secret/small.in", std::string(2000, 'b')}});
  fs::remove(space / "twice/data/secret/hidden-name.in");
  const Json document = grade({{"ann/twice.c", c_main(R"(puts(getchar() == 'b' ? "0" : "4");)")}});
  EXPECT_EQ(document.at("results").at(0).at("counterexample").at("level"), "full");
  EXPECT_THAT(space.read("out/feedback/ann.txt"), Not(HasSubstr("failing input")));
}

TEST_F(Course, SourcesAreLaidOutForSimilarityCheckers) {
  grade({{"ann/twice.c", right}, {"bo/twice.c", half}});
  EXPECT_EQ(space.read("out/sources/twice/c/info.csv"),
            "filename,full_name,label\nann/twice.c,ann,ann\nbo/twice.c,bo,bo\n");
  EXPECT_EQ(space.read("out/sources/twice/c/bo/twice.c"), half);
  grade({{"ann/twice.c", right}, {"cy/twice.c", half}});
  EXPECT_FALSE(space.has("out/sources/twice/c/bo") || space.has("out/feedback/bo.txt"));
}

TEST_F(Course, AStoredResultStandsWithoutTheCacheUntilItsInputsChange) {
  space.use_own_cache();
  const std::vector<NamedFile> download{{"ann/twice.c", half}};
  grade(download);
  fs::remove_all(space / "own cache");
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  EXPECT_THAT(each_of(grade(download).at("results").at(0).at("tests"), "reused"), ElementsAre("true", "false", "true"));
  EXPECT_EQ(totals(), "ann=40");
}

TEST_F(Course, AFolderThatItDidNotMakeIsLeftAlone) {
  enrol_students(1);
  space.write("out/grades.csv", "mine");
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 2, "was not made by judge"));
  EXPECT_EQ(space.read("out/grades.csv"), "mine");
}

TEST_F(Course, ARunKilledTwentyTimesResumesToTheSameGrades) {
  enrol_students(120);
  ASSERT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "unbroken"}), 0));
  space.use_own_cache();
  const Command command = space.prepared({space.program, "grade", "hw.yaml", "class", "--out", "out"});
  Random random(1);
  int killed = 0;
  for (int round = 0; round < 20; ++round) {
    Child running(command, {-1, -1, -1});
    std::this_thread::sleep_for(1ms * random.below(300));
    running.signal(round % 4 == 0 ? SIGINT : SIGKILL);
    killed += static_cast<int>(running.wait() > 128);
    EXPECT_TRUE(!space.has("out/results.json") || Json::accept(space.read("out/results.json")));
  }
  EXPECT_GT(killed, 0);
  ASSERT_TRUE(ends({run_trusted(command)}, 0));
  EXPECT_EQ(space.read("out/grades.csv"), space.read("unbroken/grades.csv"));
}

TEST_F(Course, AFullDiskIsAFaultAndTheSameCommandResumes) {
  SKIP_UNLESS(space.run({"unshare", "-Urm", "true"}).exit_code == 0, "it needs user namespaces, to mount a small disk");
  enrol_students(12);
  const char* script = R"(mkdir disk && mount -t tmpfs -o size=100k none disk && { "$@"; echo "exit $?"; } &&
                          mount -o remount,size=9m disk && "$@" && cp -r disk/out out)";
  const Ran ran = space.run(
      {"unshare", "-Urm", "sh", "-c", script, "sh", space.program, "grade", "hw.yaml", "class", "--out", "disk/out"});
  EXPECT_TRUE(ends(ran, 0, "free some space"));
  EXPECT_THAT(ran.out, StartsWith("exit 3"));
  EXPECT_THAT(totals(), StartsWith("s0=20 s1=40 s10=40"));
}

TEST_F(Course, AMistakeInTheAssignmentGetsItsLineAndTheCure) {
  enrol_students(1);
  const std::pair<const char*, const char*> rows[] = {
      {"feedbak: full", R"(hw.yaml:5: unknown key "feedbak"; did you mean "feedback"?)"},
      {"due: 03/01/2026", "hw.yaml:5: \"03/01/2026\" could have"},
      {"late: {per_day: 10%}", "needs a deadline"},
      {"due: 2026-03-01\nlate: {per_day: 0.1}", "percent sign"},
      {"timezone: Berlin", "as in Europe/Berlin"},
      {"adjust: [{student: s00, problem: twice, points: 1}]", R"(did you mean "s0"?)"},
      {"adjust: [{student: s0, problem: twice, points: 1,5}]", "decimal point"},
      {"assign: [{file: none.c, student: s0}]", "has no source file"}};
  for (const auto& [line, message] : rows) {
    assign(line);
    EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 2, message)) << line;
  }
}

}  // namespace
}  // namespace judge
