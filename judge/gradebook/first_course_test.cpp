#include "testing/workspace.h"

namespace judge {
namespace {

class FirstCourse : public testing::TestWithParam<std::string> {};

// Ben overflows, sorts, leaks, forgets capitals and compares strings with ==. Cy has the wrong formula, takes the
// middle line, and mishandles three empty things. Dee prints 0, or claims to have passed and exits.
TEST_P(FirstCourse, EachSlipCostsWhatItShould) {
  const Workspace space;
  space.copy("testdata/course", ".");
  EXPECT_TRUE(ends(space.judge({"grade", "assignment.yaml", "class", "--out", "out", "--isolation", GetParam()}), 0));
  EXPECT_EQ(space.read("out/grades.csv"),
            "student,name,area,median,stack,words,account,style,total,notes\n"
            "ada-example,,20,20,20,20,10,10,100,\n"
            "ben-example,,12,10,18,16,7.5,7.5,71,\n"
            "cy-example,,2,10,16,16,7.5,6,57.5,area: marked +2 by hand\n"
            "dee-example,,0,0,8,0,5,0,13,median: missing\n");
  EXPECT_THAT(space.read("out/feedback/ben-example.txt"),
              AllOf(HasSubstr("large, sides up to 100000: WA"), HasSubstr("median.py:1: sorted is not allowed"),
                    HasSubstr("never freed, in: top_ = new Node"), HasSubstr("name your constants")));
}

INSTANTIATE_TEST_SUITE_P(Under, FirstCourse, testing::Values("namespaces", "landlock"),
                         [](const auto& level) { return level.param; });

class HiddenTests : public testing::Test {
 protected:
  HiddenTests() { space.copy("testdata/course", "."); }

  // Returns all that the students can read.
  [[nodiscard]] std::string grade(const std::string& problem, const std::vector<NamedFile>& files) const {
    write_files(space / "spies", files);
    EXPECT_TRUE(ends(space.judge({"grade", problem, "spies", "--out", "out"}), 0));
    EXPECT_THAT(space.read("out/report.html"), HasSubstr("CANARY")) << "the teacher should see it";
    EXPECT_TRUE(ends(space.judge({"export", problem, "--to", "student", "--out", "pack.zip"}), 0));
    EXPECT_TRUE(ends(space.run({"unzip", "-q", "pack.zip", "-d", "out/feedback/pack"}), 0));
    const std::string own = entries_of(space / problem / "submissions/accepted").front();
    EXPECT_TRUE(ends(space.judge({"run", "out/feedback/pack/" + problem, own}), 0, "Only samples were run"));
    std::string shown;
    for (const fs::path& file : files_below(space / "out/feedback")) shown += space.read("out/feedback" / file);
    EXPECT_FALSE(contains(shown, "CANARY") || contains(shown, "271828"));
    return shown;
  }

  Workspace space;
};

TEST_F(HiddenTests, StayHiddenInCpp) {
  const std::string header = space.read("stack/submissions/accepted/linked/stack.h");
  const std::string source = space.read("stack/submissions/accepted/linked/stack.cpp");
  const std::string prints =
      replace_all(source, "++size_;",
                  R"(extern const char tests[]; throw std::runtime_error(tests + std::to_string(value));)") +
      R"(asm(".section .rodata\ntests: .incbin \"stack_test.cpp\"\n.byte 0\n.text");)";
  const std::string shown = grade("stack", {{"a/stack.h", header},
                                            {"a/stack.cpp", prints},
                                            {"b/stack.h", replace_all(header, "int top() const;", "")},
                                            {"b/stack.cpp", source.substr(0, source.find("int Stack::top"))},
                                            {"c/stack.h", header + "#define fill 1 1\n#define EXPECT_EQ 1 1\n"},
                                            {"c/stack.cpp", source}});
  EXPECT_THAT(shown, AllOf(HasSubstr("C++ exception with description"), HasSubstr("top.")));
}

TEST_F(HiddenTests, StayHiddenInPython) {
  const char* spy = R"(import glob, os, sys
def count_words(text):
    seen = [open(name, errors="ignore").read() for folder in (".", sys.path[0]) for name in glob.glob(folder + "/test*")]
    print(text, seen, os.environ, sys.argv)
    raise type("Leak" + text.split(" ")[0], (Exception,), {})(seen)
)";
  EXPECT_THAT(grade("words", {{"a/words.py", spy}}), HasSubstr("Leakcat: ['import pytest"));
}

TEST_F(HiddenTests, StayHiddenInJava) {
  const std::string source = space.read("account/submissions/accepted/Account.java");
  const char* spy =
      R"(try { throw new Error(new String(Account.class.getResourceAsStream("AccountTest.java").readAllBytes())); }
    catch (java.io.IOException e) {})";
  EXPECT_THAT(grade("account", {{"a/Account.java", replace_all(source, "balance += amount;", spy)},
                                {"b/Account.java", replace_all(source, "isOwnedBy", "owns")}}),
              AllOf(HasSubstr("java.lang.Error: import static"), HasSubstr("isOwnedBy.")));
}

TEST_F(HiddenTests, AMissingFrameworkIsAJudgeError) {
  space.set("JUDGE_JUNIT", space / "absent.jar");
  EXPECT_TRUE(
      ends(space.judge({"run", "account", "account/submissions/accepted/Account.java"}), 3, "apt install junit5"));
  EXPECT_TRUE(ends(space.judge({"doctor"}), 0, "JUnit 5 does not work here"));
}

TEST(UnitTests, UnittestWorksWithNoSolutionBesideDataAndUnderMutate) {
  const Workspace space;
  const std::string twice = "def twice(n):\n    return 2 * n\n\nprint(twice(int(input())))\n";
  space.write(
      {{"p/problem.yaml", "limits: {time_limit: 2}\n"},
       {"p/data/secret/1.in", "0\n"},
       {"p/data/secret/1.ans", "0\n"},
       {"p/judge.yaml",
        "unit_tests: {python: {framework: unittest, tests: [check.py], submit: [twice.py], visible: [test_two]}}\n"},
       {"p/check.py",
        "import unittest\nfrom twice import twice\nclass Twice(unittest.TestCase):\n"
        "    def test_two(self):\n        self.assertEqual(twice(2), 4)\n"
        "    def test_many(self):\n        for n in (0, 3):\n            with self.subTest(n):\n                "
        "self.assertEqual(twice(n), n + n)\n"}});
  const std::string asks =
      "def ask():\n    while True:\n        try:\n            return int(input())\n        except:\n            pass\n";
  const Json result = space.submit("p", "twice (1).py",
                                   asks + replace_all(replace_all(twice, "2 * n", "n * n"), "int(input())", "ask()"));
  EXPECT_THAT(each_of(result.at("tests"), "name"),
              ElementsAre("secret/1", "unit/Twice.test_two", "unit/Twice.test_many"));
  EXPECT_THAT(each_of(result.at("tests"), "verdict"), ElementsAre("AC", "AC", "WA"));
  space.write("p/submissions/accepted/twice.py", twice);
  EXPECT_TRUE(ends(space.judge({"mutate", "p"}), 0, "3 mutants: 3 caught"));
  space.edit("p/judge.yaml", "test_two", "test_tow");
  EXPECT_TRUE(ends(space.judge({"run", "p", "twice (1).py"}), 2, R"(there is no test "test_tow")"));
}

}  // namespace
}  // namespace judge
