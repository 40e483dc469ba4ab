#include "testing/workspace.h"

namespace judge {
namespace {

// What a student reads at the lowest feedback level. The secret input is 987654321.
class Reasons : public testing::Test {
 protected:
  [[nodiscard]] std::string feedback_on(const std::string& name, std::string_view source) const {
    fs::remove_all(space / "class");
    space.write({{"p/problem.yaml", "limits: {time_limit: 2, memory: 64}\n"},
                 {"p/data/secret/1.in", "987654321\n"},
                 {"p/data/secret/1.ans", "2962962963\n"},
                 {"hw.yaml", "problems: [p]\nfeedback: verdict\n"},
                 {"class/ann/" + name, std::string(source)}});
    EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 0));
    EXPECT_THAT(space.read("out/feedback/ann.html"), Not(HasSubstr("987654321")));
    return space.read("out/feedback/ann.txt");
  }

  static std::string java(std::string_view body) {
    return fmt::format(
        "class A {{\npublic static void main(String[] a) {{ String s = new java.util.Scanner(System.in).next();\n{} }} "
        "}}",
        body);
  }

  Workspace space;
};

TEST_F(Reasons, ACrashHasItsKindAndLineAndNoValue) {
  EXPECT_THAT(feedback_on("a.c", c_main("int n;\nscanf(\"%d\", &n);\nprintf(\"%d\", 3 * n);")),
              AllOf(HasSubstr("signed integer overflow"), HasSubstr("3 * n")));
  EXPECT_THAT(feedback_on("a.py", "n = input()\nprint({}[n])\n"),
              HasSubstr("a.py:2: the exception KeyError is not caught"));
  EXPECT_THAT(feedback_on("a.py", "raise type('E' + input(), (Exception,), {})\n"),
              HasSubstr("a.py:1: an exception is not caught"));
  EXPECT_THAT(feedback_on("A.java", java("Byte.parseByte(s);")),
              HasSubstr("A.java:3: the exception NumberFormatException"));
}

TEST_F(Reasons, ClassicSlipsAreNamedOnEvidence) {
  EXPECT_THAT(feedback_on("a.c", c_main(R"(long n = 0; scanf("%ld", n); printf("%ld", 3 * n);)")),
              HasSubstr("put & before"));
  EXPECT_THAT(feedback_on("a.c", c_main(R"(long n, sum; scanf("%ld", &n); printf("%ld", sum + n);)")),
              HasSubstr("sum is used before"));
  EXPECT_THAT(feedback_on("a.c", c_main(R"(long n; scanf_s("%ld", &n);)")),
              HasSubstr("scanf_s exists only in Visual Studio"));
  EXPECT_THAT(feedback_on("a.cpp", "void main() {}\n"), HasSubstr("write int main"));
  EXPECT_THAT(feedback_on("a.cpp", "#include <fstream>\nint main() { std::ifstream in(\"in.txt\"); }\n"),
              HasSubstr("read standard input"));
  EXPECT_THAT(feedback_on("a.py", "print 3 * input()\n"), HasSubstr("This is Python 2"));
  EXPECT_THAT(feedback_on("A.java", java("System.out.println(s == \"1\");")), HasSubstr("A.java:3: == asks"));
  EXPECT_THAT(feedback_on("A.java", java("System.out.println(s == null); // s == \"1\"")), Not(HasSubstr("Hint")));
}

}  // namespace
}  // namespace judge
