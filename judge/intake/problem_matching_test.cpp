#include "testing/course.h"

namespace judge {
namespace {

// One student's files, for the problem "twice" alone.
class Projects : public Course {
 protected:
  Projects() { space.write("hw.yaml", "problems: [twice]\n"); }

  // Their total, and the reasons of what is asked.
  [[nodiscard]] std::string outcome(std::vector<NamedFile> files) const {
    for (NamedFile& file : files) file.name.insert(0, "ann/");
    files.push_back({"bo/twice.c", right});
    const Strings reasons = each_of(grade(files).at("attention"), "reason");
    return std::string(split(totals(), ' ').front()) + (reasons.empty() ? "" : " " + reasons.front());
  }

  const std::string calls_calc = "from calc import twice\nprint(twice(int(input())))\n";
  const std::string calc = "def twice(n): return 2 * n\n";
  const std::string wrong_calc = "def twice(n): return n\n";
  const std::string calls_twice = c_main(R"(long n; scanf("%ld", &n); printf("%ld\n", twice(n));)");
  const std::string header = "long twice(long);\n";
  const std::string body = "long twice(long n) { return 2 * n; }\n";
};

TEST_F(Projects, WhatTheEntryPointDoesNotUseStaysOut) {
  EXPECT_EQ(outcome({{"app.py", calls_calc}, {"calc.py", calc}, {"test_calc.py", "import calc\nassert False\n"}}),
            "ann=100");
  EXPECT_EQ(
      outcome({{"src/main/java/hw/App.java",
                "package hw; public class App { public static void main(String[] a) { "
                "System.out.println(Calc.twice(new java.util.Scanner(System.in).nextLong())); } }"},
               {"src/main/java/hw/Calc.java", "package hw; class Calc { static long twice(long n) { return 2 * n; } }"},
               {"src/main/java/hw/Draft.java", "package hw; class Draft { this does not compile }"},
               {"src/test/java/hw/AppTest.java", "package hw; import org.junit.Test; class AppTest { Calc calc; }"},
               {"pom.xml", "<project/>"}}),
      "ann=100");
}

TEST_F(Projects, HeadersAndModulesAreFoundWhereverTheyWerePut) {
  const std::vector<std::vector<NamedFile>> projects{
      {{"src/main.c", "#include \"calc.h\"\n" + calls_twice}, {"include/calc.h", header}, {"src/calc.c", body}},
      {{"main.c", "#include \"Calc.H\"\n" + calls_twice}, {"calc.h", header}, {"calc.c", body}},
      {{"main-1.c", "#include \"calc.h\"\n" + calls_twice}, {"calc-1.h", body}},
      {{"main.c", "#include \"program/calc.h\"\n" + calls_twice}, {"program/calc.h", body}},
      {{"main.c", "#include \"stdafx.h\"\n#include \"pch.h\"\n" + right}},
      {{"main-2.py", calls_calc}, {"calc-2.py", calc}},
      {{"random.py", "import random\nprint(int(input()) * random.choice([2]))\n"}}};
  for (const std::vector<NamedFile>& files : projects) EXPECT_EQ(outcome(files), "ann=100") << files.front().content;
}

TEST_F(Projects, DataLiesWhereItLayAndWhereTheSourceNamesIt) {
  EXPECT_EQ(outcome({{"a.py", "print(int(input()) * int(open('factor.txt').read()))"}, {"data/factor.txt", "2"}}),
            "ann=100");
  EXPECT_EQ(outcome({{"a.py",
                      "import os\nf = open(os.path.join(os.path.dirname(__file__), 'data', 'factor.txt'))\n"
                      "print(int(input()) * int(f.read()))"},
                     {"data/factor.txt", "2"}}),
            "ann=100");
  space.write("twice/include/c/factor.txt", "2");
  EXPECT_EQ(
      outcome(
          {{"a.c",
            c_main(
                R"(long n, k; scanf("%ld", &n); fscanf(fopen("factor.txt", "r"), "%ld", &k); printf("%ld", k * n);)")}}),
      "ann=100");
}

TEST_F(Projects, TheSamplesChooseBetweenProgramsOrTheTeacherIsAsked) {
  EXPECT_EQ(outcome({{"first.c", wrong}, {"second.c", right}}), "ann=100");
  EXPECT_THAT(space.read("out/grades.csv"), HasSubstr("second.c was graded, as it alone passes the samples"));
  EXPECT_THAT(outcome({{"first.c", half}, {"second.c", right}}), HasSubstr("more than one passes the samples"));
  EXPECT_THAT(outcome({{"part-1.c", right}, {"part-2.c", wrong}}), HasSubstr("may mean that it came later"));
}

TEST_F(Projects, TwoVersionsOfAHelperAreTwoReadings) {
  EXPECT_EQ(outcome({{"main.py", calls_calc}, {"calc.py", wrong_calc}, {"calc (1).py", calc}}), "ann=100");
  EXPECT_THAT(outcome({{"main.py", calls_calc}, {"calc.py", calc}, {"calc-1.py", wrong_calc}}),
              HasSubstr("came later"));
  EXPECT_THAT(outcome({{"main.c", "#include \"calc.h\"\n" + calls_twice},
                       {"calc.h", header},
                       {"calc.c", "long twice(long n) { return n < 9 ? 2 * n : 0; }"},
                       {"calc_fixed.c", body}}),
              HasSubstr("with or without ann/calc_fixed.c"));
}

TEST_F(Projects, AZeroThatOurChoiceCouldCauseIsAskedAbout) {
  EXPECT_THAT(outcome({{"main.c", wrong}, {"real work.docx", "PK"}}), HasSubstr("built without real work.docx"));
  const Json document = grade({{"HW_ann_attempt_2026-03-01-10-00-00_main.py", calls_calc},
                               {"HW_ann_attempt_2026-03-01-10-00-00_calc.py", wrong_calc},
                               {"HW_ann_attempt_2026-03-01-11-00-00_calc.py", calc}});
  EXPECT_THAT(each_of(document.at("attention"), "reason"), ElementsAre(HasSubstr("files of their other attempts")));
}

TEST_F(Projects, AProgramNamedForAnotherProblemIsTriedOnOneThatLacksWork) {
  space.write({{"again/data/sample/1.ans", "3\n"}, {"again/data/secret/small.ans", "6\n"}});
  assign("");
  const std::string thrice = replace_all(right, "2 *", "3 *");
  EXPECT_EQ(outcome({{"twice.c", right}, {"twice2.c", thrice}}), "ann=70");
  EXPECT_THAT(outcome({{"twice.c", right}, {"twice2.c", wrong}}), HasSubstr("passes the samples of none"));
  EXPECT_THAT(outcome({{"twice.c", thrice}}), HasSubstr("but passes the samples of again"));
}

}  // namespace
}  // namespace judge
