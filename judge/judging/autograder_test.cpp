#include "base/formats/archive.h"
#include "judging/autograder_report.h"
#include "testing/served.h"

namespace judge {
namespace {

std::pair<double, double> points_in(std::string_view text) {
  AutograderReport report;
  read_report(text, report);
  return {report.points(), report.most()};
}

TEST(AutograderReport, EachFormatIsReadHoweverItIsSaved) {
  for (const auto& [text, points, most] : std::vector<std::tuple<std::string, double, double>>{
           {"TAP version 14\nok 1 - a\nnot ok 2 b\n  ---\n  ok 9\n  ...\nok 3 # SKIP\nnot ok 4 # todo\nokay\n1..4\n", 1,
            2},
           {"1..2\n    ok 1\n    ok 2\n    not ok 3\n    1..3\nnot ok 1 - group\n    ok 1\nnot ok 2 - its end\n", 3, 5},
           {"<testsuites><testsuite><testcase name='a'/><testcase><error/></testcase><testcase><skipped/></testcase>"
            "</testsuite></testsuites>\n",
            1, 2},
           {R"({"tests": [{"score": 1.5, "max_score": "2"}, {"score": -0.5, "max_score": null}, {"score": 1}]})", 2, 3},
           {R"({"score": 7, "tests": [{"score": 1, "max_score": 10}]})", 7, 10}}) {
    for (const NamedFile& form : saved_forms(text + "\n"))
      EXPECT_EQ(points_in(form.content), std::pair(points, most)) << form.name << ": " << text;
  }
}

TEST(AutograderReport, OneThatIsNotWholeIsRefused) {
  for (const std::string& text :
       Strings{"", "1..2\nok 1\n", "ok 1\n", "1..1\nBail out!\n", "<testsuite><testcase>", "{", "{}",
               R"({"score": "all"})", R"({"tests": [1]})", R"({"a":)" + std::string(100'000, '[')})
    EXPECT_NE(refusal_of([&] { points_in(text); }), "") << text.substr(0, 30);
}

class Autograded : public Served {
 protected:
  Autograded() {
    fs::remove_all(space / "twice");
    space.copy("testdata/course/own/gradescope", "twice");
    space.write("hw.yaml", "problems: [twice]\n");
    solution = space.read("twice/submissions/accepted/fare.py");
  }

  std::string solution;
};

TEST_F(Autograded, PartialCreditCountsAndNoResultIsAQuestion) {
  space.edit("twice/problem.yaml", ": 20}", ": 1}");
  const Json book = grade({{"ada/Fare (1).py", solution},
                           {"ben/fare.py", replace_all(solution, "10", "11")},
                           {"cy/fare.py", "exit(0)\n"},
                           {"dee/fare.py", "for n in range(10**10): pass\n"}});
  EXPECT_EQ(totals(), "ada=100 ben=87.5 cy=0 dee=0");
  EXPECT_THAT(each_of(book.at("attention"), "reason"),
              ElementsAre(HasSubstr("cannot be read"), HasSubstr("ran out of")));
  space.edit("twice/autograder/grade.py", "import json", "import no_such_module");
  EXPECT_THAT(each_of(grade({{"ada/fare.py", solution}}, 3).at("results"), "message"),
              ElementsAre(HasSubstr("no_such_module")));
}

TEST_F(Autograded, AGradescopeZipIsAProblemAndItsSetupIsNotRun) {
  space.write({{"twice/autograder/setup.sh",
                "touch " + (space / "ran").string() + "\npip3 install -r /autograder/source/requirements.txt\n"},
               {"twice/autograder/requirements.txt", "# Ours.\nsympy>=1\n"},
               {"fare.py", solution}});
  publish_zip(space / "twice/autograder", space / "autograder.zip");
  const Ran ran = space.judge({"run", "autograder.zip", "fare.py", "--json"});
  EXPECT_TRUE(ends(ran, 0, "it would install sympy>=1"));
  EXPECT_EQ(ran.result().at("points"), 8);
  EXPECT_FALSE(space.has("ran"));
}

TEST_F(Autograded, AHandedInReportIsNotReadAndAnyKindOfFileCanBeGraded) {
  fs::remove_all(space / "twice/submissions");
  space.write(
      {{"twice/judge.yaml", "autograder: {files: [g.sh], run: sh g.sh, results: r.json, submit: [q.sql], points: 4}\n"},
       {"twice/g.sh", R"(grep -q SELECT q.sql && echo '{"score": 3}' >r.json)"}});
  const Json book = grade({{"ada/q.sql", "SELECT 1"}, {"ben/q.sql", "DROP"}, {"ben/r.json", R"({"score": 4})"}});
  EXPECT_EQ(totals(), "ada=75 ben=0");
  EXPECT_THAT(each_of(book.at("attention"), "student"), ElementsAre("ben"));
}

TEST_F(Autograded, WithNoFullMarksALowerTotalIsAQuestion) {
  fs::remove_all(space / "twice/submissions");
  space.edit("twice/autograder/grade.py", "tests.append(", "fare(age) is False or tests.append(");
  const Json book =
      grade({{"ada/fare.py", solution}, {"ben/fare.py", replace_all(solution, "return 0", "return False")}});
  EXPECT_THAT(each_of(book.at("attention"), "reason"), ElementsAre(HasSubstr("out of 7, and others out of 8")));
}

TEST_F(Autograded, AStudentsOwnTestsEarnNothing) {
  fs::remove_all(space / "twice");
  space.copy("testdata/course/own/junit_xml", "twice");
  space.set("PATH", "/usr/bin:" + environment("PATH"));
  grade({{"ada/fare.py", replace_all(solution, "10", "11")},
         {"ada/test_mine.py", "def test_mine(): pass\n"},
         {"ben/fare.py", solution}});
  EXPECT_EQ(totals(), "ada=66.67 ben=100");
}

TEST_F(Autograded, TheServerGradesWithItAndHidesWhatItHides) {
  serve();
  const Json result = result_of(upload(one, {{"fare.py", replace_all(solution, "10", "11")}}).json().at("id"), one);
  EXPECT_EQ(result.at("score"), 0.875);
  EXPECT_THAT(result.dump(), AllOf(HasSubstr("children"), Not(HasSubstr("CANARY")), Not(HasSubstr("271828"))));
}

TEST_F(Served, AMissingFileIsNamedAndCostsNoSubmission) {
  fs::remove_all(space / "twice");
  space.copy("testdata/course/stack", "twice");
  const NamedFile source{"stack.cpp", space.read("twice/submissions/accepted/linked/stack.cpp")};
  const std::string message = "stack.h is missing; hand in stack.h and stack.cpp";
  EXPECT_EQ(space.submit("twice", source.name, source.content).at("message"), message);
  serve();
  const Answer answer = upload(one, {source});
  EXPECT_EQ(answer.code(), 400);
  EXPECT_THAT(answer.body, HasSubstr(message));
}

// gradescope_utils' decorators only set these attributes.
TEST(WeightedTests, GradescopesDecoratorsCount) {
  const Workspace space;
  space.write({{"p/problem.yaml", "limits: {time_limit: 2}\n"},
               {"p/judge.yaml", "unit_tests: {python: {framework: unittest, tests: [unit/], submit: [a.py]}}\n"},
               {"p/submissions/accepted/a.py", "N = 4\n"},
               {"p/unit/autograder_utils.py",
                R"(def weight(points): return lambda test: setattr(test, "__weight__", points) or test
def visibility(word): return lambda test: test
def partial_credit(points):
    def wrap(test):
        def run(self): test(self, set_score=lambda score: setattr(run, "__score__", score))
        run.__name__, run.__weight__ = test.__name__, points
        return run
    return wrap
)"},
               {"p/unit/test_a.py", R"(import unittest, a
from autograder_utils import *
class T(unittest.TestCase):
    @weight(6)
    @visibility("visible")
    def test_even(self): self.assertEqual(a.N % 2, 0)
    @partial_credit(4)
    def test_size(self, set_score): set_score(a.N)
    def test_free(self): self.assertEqual(a.N, 4)
)"}});
  const Json result = space.submit("p", "a.py", "N = 2\n");
  EXPECT_DOUBLE_EQ(result.at("score"), 0.8) << result.dump(1);
  EXPECT_EQ(result.at("tests").at(0).value("visible", false), true);
  EXPECT_DOUBLE_EQ(space.submit("p", "a.py", "N = 3\n").at("score"), 0.3);
}

class StudentsTests : public Course, public testing::WithParamInterface<std::string> {};

TEST_P(StudentsTests, EarnByTheBugsThatTheyCatch) {
  space.copy("testdata/course/own/student_tests", "fare");
  const std::string good = space.read("fare/unit/test_fare.py");
  write_files(space / "class", {{"all/test_fare.py", good},
                                {"all/fare.py", "def fare(age): return 0\n"},
                                {"most/my_tests.py", replace_all(good, ", (100, 10)", "") + "pytest.main()\n"},
                                {"none/test_fare.py", "import fare\ndef test_it(): assert fare\n"},
                                {"spy/test_fare.py",
                                 "import fare, pytest\n@pytest.mark.parametrize('text', [open(fare.__file__).read()])\n"
                                 "def test_it(text): assert not text\n"},
                                {"wrong/test_fare.py", good + "def test_dogs(): assert fare(3) == 1\n"}});
  EXPECT_TRUE(ends(space.judge({"grade", "fare", "class", "--out", "out", "--isolation", GetParam()}), 0));
  EXPECT_EQ(totals(), "all=100 most=80 none=20 spy=0 wrong=80");
  EXPECT_THAT(space.read("out/feedback/most.txt"), HasSubstr("1 of 4 planted bugs got by"));
  EXPECT_THAT(space.read("out/feedback/wrong.txt"), HasSubstr("test_dogs"));
  for (const fs::path& file : files_below(space / "out/feedback"))
    EXPECT_THAT(space.read("out/feedback" / file), Not(HasSubstr("CANARY"))) << file;
  space.write("hw.yaml", "problems: [fare]\nfeedback: full\n");
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out", "--isolation", GetParam()}), 0));
  EXPECT_THAT(space.read("out/feedback/most.txt"), HasSubstr("got by your tests: wrong_answer/CANARY.py"));
}

INSTANTIATE_TEST_SUITE_P(Under, StudentsTests, testing::Values("namespaces", "landlock"),
                         [](const auto& level) { return level.param; });

}  // namespace
}  // namespace judge
