#include "base/formats/archive.h"
#include "testing/workspace.h"

namespace judge {
namespace {

class Adoption : public testing::Test {
 protected:
  [[nodiscard]] Ran adopt(const std::vector<NamedFile>& files) const {
    for (const char* folder : {"old", "p"}) fs::remove_all(space / folder);
    write_files(space / "old", files);
    return space.judge({"new", "p", "--from", "old"});
  }
  static std::string own(const std::string& path) { return read_file(in_source("testdata/course/own") / path); }

  Workspace space;
  const std::string tests = own("junit_xml/checks/test_fare.py");
  const std::string solution = own("junit_xml/submissions/accepted/fare.py");
  const std::string stub = "def fare(age):\n    return 0\n";
};

TEST_F(Adoption, TellsTheSolutionFromTheStarterCodeWhereverItLies) {
  for (const std::string place :
       {"solution/fare.py", "fare_solution.py", ".meta/example.py", "Reference/src/fare.py"}) {
    EXPECT_TRUE(ends(adopt({{"tests/test_fare.py", tests},
                            {"fare.py", stub},
                            {place, solution},
                            {"README.md", "Fares.\n"},
                            {"answer_key.py", solution},
                            {"old/fare.py", solution}}),
                     0, "students hand in fare.py"))
        << place;
    EXPECT_THAT(files_below(space / "p/attachments"), ElementsAre("fare.py"));
    EXPECT_EQ(space.read("p/attachments/fare.py"), stub);
    EXPECT_EQ(space.read("p/submissions/accepted/solution/fare.py"), solution);
  }
  EXPECT_TRUE(ends(adopt({{"test_fare.py", tests}, {"fare.py", solution}}), 0, "so it is the solution"));
  EXPECT_FALSE(space.has("p/attachments"));
  EXPECT_TRUE(ends(adopt({{"test_fare.py", tests}, {"fare.py", stub}}), 1, "so it is starter code"));
  EXPECT_TRUE(ends(adopt({{"fare.py", stub}}), 2, "it has no unit tests"));
  EXPECT_FALSE(space.has("p"));
}

TEST_F(Adoption, SwitchesOnTestsThatMostlyComeOffAndFindsTheLibraries) {
  const std::string right = own("junit4/submissions/accepted/Fare.java");
  const std::string junit =
      replace_all(replace_all(own("junit4/unit/FareTest.java"), "  @Ignore\n", ""), "  @Test(", "  @Ignore\n  @Test(");
  const Ran ran = adopt({{"src/test/java/FareTest.java", junit},
                         {"src/main/java/Fare.java", replace_all(right, "10", "0")},
                         {"solution/Fare.java", right}});
  EXPECT_TRUE(ends(ran, 0, "passed (4 tests"));
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("2 tests that came switched off"), HasSubstr("assertj-core, hamcrest, mockito-core")));
}

TEST_F(Adoption, TakesInputsWithAnswersAndAGradescopeZip) {
  EXPECT_TRUE(ends(adopt({{"tests/input1.txt", "2\n"},
                          {"tests/output1.txt", "4\n"},
                          {"sample.in", "1\n"},
                          {"sample.out", "2\n"},
                          {"twice.c", doubler}}),
                   0, "passed (2 tests"));
  space.copy("testdata/course/own/gradescope/autograder", "zipped");
  space.write("zipped/solution/fare.py", solution);
  publish_zip(space / "zipped", space / "autograder.zip");
  EXPECT_TRUE(ends(space.judge({"new", "q", "--from", "autograder.zip"}), 0, "passed (3 tests"));
}

}  // namespace
}  // namespace judge
