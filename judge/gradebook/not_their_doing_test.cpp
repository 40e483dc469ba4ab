#include "testing/course.h"

namespace judge {
namespace {

class NotTheirDoing : public Course {
 protected:
  // "student: reason" for each item that needs attention.
  [[nodiscard]] Strings questions(const std::vector<NamedFile>& download) const {
    Strings asked;
    const Json document = grade(download);
    for (const Json& item : document.at("attention"))
      asked.push_back(item.at("student").get<std::string>() + ": " + item.at("reason").get<std::string>());
    return asked;
  }

  void assign_one(const std::string& more = "") const {
    space.write("hw.yaml", "problems: [{path: twice" + more + "}]\n");
  }

  const std::string doubles = "print(2 * int(input()))\n";
};

TEST_F(NotTheirDoing, ATestThatTheTeachersSolutionFailsHoldsThoseWhoLosePointsOnIt) {
  space.write({{"hw.yaml", "problems: [twice]\nroster: roster.csv\ncolumn: Lab\n"},
               {"roster.csv", "Student,ID,Section,Lab (7)\nann,1,A,\nbob,2,A,\ncy,3,A,\n"},
               {"twice/data/secret/empty.in", ""},
               {"twice/data/secret/empty.ans", "0\n"},
               {"twice/data/secret/wrong.in", "5\n"},
               {"twice/data/secret/wrong.ans", "11\n"},
               {"twice/submissions/accepted/a.py", doubles}});
  const std::string fits = "import sys\nn = int(sys.stdin.read() or 0)\nprint(11 if n == 5 else 2 * n % ";
  EXPECT_THAT(
      questions({{"ann_1_1_a.py", doubles}, {"bob_2_2_a.py", fits + "9999999)"}, {"cy_3_3_a.py", fits + "99)"}}),
      ElementsAre(StartsWith("1: it fails secret/empty, secret/wrong, but so does")));
  EXPECT_EQ(space.read("out/upload.csv"), "Student,ID,Section,Lab (7)\nbob,2,A,100\ncy,3,A,75\n");
  EXPECT_THAT(space.read("out/results.json"), HasSubstr("accepted/a.py, fails secret/empty, secret/wrong too"));
}

TEST_F(NotTheirDoing, AMissingPackageOrAnUnusedMakefileIsAQuestion) {
  assign_one();
  const std::string typo = "class A { public static void main(String[] a) { system.out.println(); } }";
  EXPECT_THAT(questions({{"a/a.py", "import absent_package\n" + doubles},
                         {"b/a.c", "#include <absent/package.h>\n" + right},
                         {"c/A.java", "import org.absent.Thing;\n" + typo},
                         {"d/a.js", "require('absent-package')"},
                         {"e/a.c", c_main(R"(long n; scanf("%ld", &n); printf("%ld\n", FACTOR * n);)")},
                         {"e/Makefile", "a: a.c\n\tgcc -DFACTOR=2 a.c\n"},
                         {"f/a.c", right},
                         {"f/Makefile", "a: a.c\n"},
                         {"g/A.java", typo}}),
              ElementsAre(StartsWith("a: it needs absent_package,"), StartsWith("b: it needs absent/package.h,"),
                          StartsWith("c: it needs org.absent,"), StartsWith("d: it needs absent-package,"),
                          "e: it earns nothing, and its Makefile was not used to build it"));
}

TEST_F(NotTheirDoing, TheSamplesPickNeitherStarterCodeNorAgainstFiles) {
  const std::string demo = "n = int(input())\nprint(2 * n if n < 9 else 0)\n";
  for (const char* files : {"", ", files: [work.py]"}) {
    assign_one(files);
    const Strings asked = questions({{"a/work.py", "input()\n"},
                                     {"a/examples/demo.py", demo},
                                     {"b/work.py", doubles},
                                     {"b/examples/demo.py", demo},
                                     {"c/work.py", "print(3)\n"},
                                     {"c/examples/demo.py", demo},
                                     {"d/examples/demo.py", demo}});
    EXPECT_EQ(totals(), "a=0 b=100 c=0 d=0") << files;
    EXPECT_THAT(asked, Contains(StartsWith("d: most students handed in this very file"))) << files;
  }
  grade({{"a/work.py", "input()\n"}, {"a/demo.py", demo}, {"b/work.py", doubles}});
  EXPECT_EQ(totals(), "a=0 b=100");
}

TEST_F(NotTheirDoing, SwappedNamesAreAQuestionUntilTheyAreAssigned) {
  space.write({{"again/data/sample/1.ans", "3\n"},
               {"again/data/secret/small.ans", "6\n"},
               {"again/data/secret/hidden-name.ans", "2962962\n"}});
  const std::vector<NamedFile> download{{"a/twice.py", "print(3 * int(input()))\n"},
                                        {"a/again.py", doubles},
                                        {"b/twice.py", "print(0)\n"},
                                        {"b/again.py", "print(1)\n"}};
  EXPECT_THAT(questions(download), ElementsAre(StartsWith("a: it fails the samples of twice"),
                                               StartsWith("a: it fails the samples of again")));
  assign("assign: [{file: a/twice.py, student: a, problem: again}, {file: a/again.py, student: a, problem: twice}]\n");
  EXPECT_THAT(questions(download), IsEmpty());
  EXPECT_EQ(totals(), "a=100 b=0");
}

TEST_F(NotTheirDoing, EachProblemsEncodingHoldsForItsOwnFiles) {
  space.write({{"twice/judge.yaml", "encoding: windows-1253\n"}, {"again/judge.yaml", "encoding: windows-1251\n"}});
  const auto needs = [&](int code) { return fmt::format("assert ord('\xEC') == {}\n{}", code, doubles); };
  grade({{"a/twice.py", needs(0x3BC)}, {"a/again.py", needs(0x43C)}});
  EXPECT_EQ(totals(), "a=100");
}

TEST_F(NotTheirDoing, JavacDecidesOnASourceWithNoClass) {
  const Json result = space.submit(
      "twice", "A.java", "void main() { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }");
  const bool is_recent = space.run({"javac", "--release", "25", "--version"}).exit_code == 0;
  EXPECT_EQ(result.at("verdict"), is_recent ? "AC" : "CE");
  EXPECT_EQ(contains(dump(result.at("message")), ".java:1: error"), !is_recent) << result;
}

}  // namespace
}  // namespace judge
