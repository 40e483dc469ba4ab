#include "testing/course.h"

namespace judge {
namespace {

TEST_F(Course, ACopyIsFoundInTheClassAndInAnEarlierTermAndChangesNoGrade) {
  const std::string own = c_main(
      R"(long n, sum = 0; scanf("%ld", &n); for (int i = 0; i < 2; ++i) sum += n; printf("%ld\n", n > 77 ? 5 : sum);)");
  space.write("2025/old.c", replace_all(right, "long n;", "long n; // From last year.\n"));
  assign("earlier_terms: [2025]\n");
  const Json graded = grade({{"ada/twice.c", own},
                             {"ben/twice.c", "// All mine.\n" + replace_all(own, "sum", "total")},
                             {"cy/twice.c", right}});
  EXPECT_EQ(graded.at("similar").at(0),
            Json::parse(R"({"problem": "twice", "students": ["ada", "ben"], "share": 1.0})"));
  EXPECT_EQ(graded.at("similar").at(1),
            Json::parse(R"({"problem": "twice", "students": ["cy", "2025/old.c"], "share": 1.0})"));
  EXPECT_EQ(totals(), "ada=20 ben=20 cy=40");
  EXPECT_THAT(space.read("out/report.html"),
              AllOf(HasSubstr("line marked"), HasSubstr("the same wrong output"), HasSubstr("means little")));
}

TEST_F(Course, TheReportLeadsWithTheCommonestMistakesCrashesAmongThem) {
  const std::string crash = "n = int(input())\nprint([2][n - 1])\n";
  grade({{"ada/twice.py", crash},
         {"ben/twice.py", "# Mine.\n" + crash},
         {"eve/twice.py", "# Hers.\n" + crash},
         {"cy/twice.c", half},
         {"di/twice.c", half + "// Mine.\n"}});
  const std::string report = space.read("out/report.html");
  EXPECT_LT(report.find("a crash: the exception IndexError"), report.find("it fails on the input 987654"));
  EXPECT_LT(report.find("it fails on the input 987654"), report.find(R"(id="students")"));
}

}  // namespace
}  // namespace judge
