#include "testing/course.h"

namespace judge {
namespace {

TEST_F(Course, AValidatorThatFailsWhileALimitIsInferredStopsOnlyItsProblem) {
  space.write({{"again/problem.yaml", "validation: custom\n"},
               {"again/output_validators/check.c", c_main("return 1;")},
               {"again/submissions/accepted/a.c", right}});
  grade({{"ann/twice.c", right}, {"bo/again.c", right}}, 3);
  EXPECT_EQ(totals(), "ann=40 bo=");
}

TEST_F(Course, PointsAreAddedWithAddAndNeverWithASign) {
  enrol_students(1);
  assign("adjust: [{student: s0, problem: twice, points: +5}]\n");
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 2, "add"));
  assign("adjust: [{student: s0, problem: twice, add: +5}]\nadjust: [{student: s0, problem: twice, add: -2}]\n");
  ASSERT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 0));
  EXPECT_EQ(totals(), "s0=23");
}

TEST_F(Course, ALimitOnTheCommandLineReplacesTheProblems) {
  enrol_students(1);
  const Ran ran = space.judge({"grade", "hw.yaml", "class", "--out", "out", "--json", "--time-limit", "twice=7"});
  EXPECT_EQ(ran.result().at("limits").at("time_ms"), 7000);
}

TEST_F(Course, SecretTestsThatStopShowingFullFeedbackLeaveNoneBehind) {
  space.write("twice/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n");
  space.write("twice/data/secret/test_group.yaml", "full_feedback: true\n");
  grade({{"ann/twice.c", half}, {"bo/twice.c", right}});
  ASSERT_THAT(space.read("out/feedback/ann.txt"), HasSubstr("987654"));
  space.write("twice/data/secret/test_group.yaml", "full_feedback: false\n");
  grade({{"ann/twice.c", half}, {"bo/twice.c", right}});
  EXPECT_THAT(space.read("out/feedback/ann.txt"), Not(HasSubstr("987654")));
}

class GradescopeScore : public Course {
 protected:
  [[nodiscard]] Json score(const std::string& metadata) const {
    space.write({{"source/assignment.yaml",
                  "problems: [../twice]\ntimezone: UTC\ndue: 2026-03-01 23:59\nlate: {per_day: 10%, max_days: 3}\n"},
                 {"submission/a.c", right},
                 {"submission_metadata.json", metadata}});
    EXPECT_TRUE(ends(space.judge({"autograde", "."}), 0));
    return Json::parse(space.read("results/results.json")).at("score");
  }
};

TEST_F(GradescopeScore, AStudentsOwnDeadlineHolds) {
  EXPECT_EQ(score(R"({"created_at": "2026-03-05T10:00:00Z", "assignment": {"due_date": "2026-03-01T23:59:00Z"},
                      "users": [{"sid": "1", "assignment": {"due_date": "2026-03-04T23:59:00Z"}}]})"),
            90);
}

TEST_F(GradescopeScore, ARunThatFailedIsNoAttempt) {
  EXPECT_EQ(score(R"({"created_at": "2026-03-09T10:00:00Z", "users": [{"sid": "1"}], "previous_submissions": [
                      {"submission_time": "2026-03-01T10:00:00Z", "score": 80},
                      {"submission_time": "2026-03-01T11:00:00Z", "score": 0, "autograder_error": true}]})"),
            80);
}

}  // namespace
}  // namespace judge
