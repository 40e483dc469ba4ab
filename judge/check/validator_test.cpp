#include "check/validator.h"

#include "testing/workspace.h"

namespace judge {
namespace {

class CustomValidator : public testing::Test {
 protected:
  CustomValidator() {
    space.write({{"p/data/secret/1.in", "21\n"}, {"p/data/secret/1.ans", "42\n"}});
    set_type("pass-fail");
  }
  void set_type(const std::string& type) const {
    space.write("p/problem.yaml",
                "problem_format_version: 2025-09\nlimits: {time_limit: 1, validation_time: 1}\ntype: " + type);
  }
  // Its body can call tell(file, text) to write in the feedback folder.
  void set_validator(const std::string& body) const {
    const std::string tell = "#define tell(name, text) (chdir(argv[3]), fputs(text, fopen(name, \"w\")))\n";
    space.write("p/output_validator/check.c", tell + c_main(body));
  }
  [[nodiscard]] Json submit(const std::string& text = doubler) const { return space.submit("p", "a.c", text); }

  Workspace space;
};

TEST_F(CustomValidator, DecidesAndExplains) {
  set_validator(
      R"(int n = 1; scanf("%d", &n); if (n % 2 == 0) return 42; tell("judgemessage.txt", "odd"); return 43;)");
  EXPECT_EQ(submit(c_main("puts(\"8\");")).at("verdict"), "AC");
  EXPECT_EQ(submit(c_main("puts(\"7\");")).at("tests").at(0).at("message"), "odd");
}

TEST_F(CustomValidator, HasAMessageForTheTeam) {
  set_validator(R"(tell("teammessage.txt", "too long"); return 43;)");
  const Json test = submit().at("tests").at(0);
  EXPECT_EQ(test.at("team_message"), "too long");
  EXPECT_EQ(test.at("message"), "too long");
}

TEST_F(CustomValidator, GetsTheProblemsConstants) {
  set_validator("return {{code}};");
  set_type("pass-fail\nconstants: {code: 42}");
  EXPECT_EQ(submit().at("verdict"), "AC");
  set_type("pass-fail\nconstants: {code: 43}");
  EXPECT_EQ(submit().at("verdict"), "WA");
}

TEST(FileWriting, IsCappedUnlessTheProblemAllowsIt) {
  const Workspace space;
  space.write({{"p/data/secret/1.in", "1"}, {"p/data/secret/1.ans", "100"}});
  const std::string writer = c_main(R"(int n = 0; char name[9];
      for (FILE* file; n < 100 && sprintf(name, "f%d", n) && (file = fopen(name, "w")); ++n) fclose(file);
      printf("%d", n);)");
  for (const bool allowed : {false, true}) {
    space.write(
        "p/problem.yaml",
        fmt::format("problem_format_version: 2025-09\nlimits: {{time_limit: 1}}\nallow_file_writing: {}", allowed));
    EXPECT_EQ(space.submit("p", "a.c", writer).at("verdict") == "AC", allowed);
  }
}

TEST_F(CustomValidator, ACrashAHangOrAStrangeCodeIsJe) {
  for (const char* body : {"abort();", "sleep(20); return 42;", "return 0;", "does not compile"}) {
    set_validator(body);
    const Json result = submit();
    EXPECT_EQ(result.at("verdict"), "JE") << body;
    EXPECT_TRUE(result.at("score").is_null());
  }
}

TEST_F(CustomValidator, RunsInTheSandbox) {
  set_validator(fmt::format(R"(return fopen("{}", "r") ? 43 : 42;)", in_source("CMakeLists.txt").string()));
  EXPECT_EQ(submit().at("verdict"), "AC");
}

TEST_F(CustomValidator, TestlibHasItsOwnArgumentsAndExitCodes) {
  space.write({{"p/judge.yaml", "testlib: {checker: checker.c}"},
               {"p/checker.c", c_main(R"(return fgetc(fopen(argv[2], "r")) != fgetc(fopen(argv[3], "r"));)")}});
  EXPECT_EQ(submit(c_main("puts(\"4\");")).at("verdict"), "AC");
  EXPECT_EQ(submit(c_main("puts(\"5\");")).at("verdict"), "WA");
}

TEST_F(CustomValidator, ATestlibInteractorGivesTheVerdict) {
  space.write({{"p/judge.yaml", "testlib: {interactor: talk.c}"},
               {"p/talk.c", c_main(R"(int n = 0; puts("8"); fflush(stdout); scanf("%d", &n); return n != 16;)")}});
  EXPECT_EQ(submit().at("verdict"), "AC");
  EXPECT_EQ(submit(c_main("puts(\"42\");")).at("verdict"), "WA");
}

TEST_F(CustomValidator, MultiPassFeedsEachPassFromTheLast) {
  set_type("multi-pass");
  set_validator(
      R"(int n = 0; scanf("%d", &n); if (n == 42) tell("nextpass.in", "50\n"); return n == 42 || n == 100 ? 42 : 43;)");
  EXPECT_EQ(submit().at("verdict"), "AC");
  EXPECT_EQ(submit(c_main("puts(\"42\");")).at("verdict"), "JE");  // The validator asks for a third pass.
  EXPECT_EQ(submit(c_main(R"(puts(getchar() == '2' ? "42" : "0");)")).at("verdict"), "WA");
}

TEST_F(CustomValidator, ItsErrorsAreNotPutDownToTheSubmission) {
  space.write("p/output_validator/check.py", "raise Exception('broken')\n");
  EXPECT_THAT(submit().at("message").get<std::string>(), AllOf(HasSubstr("broken"), Not(HasSubstr("a.c"))));
  EXPECT_EQ(with_tool_name("File submitted_source.py", space / "p/output_validator"), "File check.py");
}

TEST(Interaction, GivesTheSameVerdictsTwoHundredTimes) {
  const Workspace space;
  space.copy("testdata/guess", "p");
  for (int test = 2; test <= 200; ++test)
    space.write(fmt::format("p/data/secret/{}.in", test), space.read("p/data/secret/1.in") + std::string(test, '\n'));
  const std::pair<std::string, std::string> solutions[] = {{"accepted/halve.c", "AC"},
                                                           {"wrong_answer/count_up.c", "WA"},
                                                           {"run_time_error/crash.c", "RTE"},
                                                           {"wrong_answer/silent.c", "WA"},
                                                           {"time_limit_exceeded/never_flushes.c", "TLE"}};
  for (const auto& [file, verdict] : solutions) {
    const Json tests =
        space.judge({"run", "--json", "--fresh", "-j32", "p", "p/submissions/" + file}).result().at("tests");
    EXPECT_EQ(std::ranges::count(each_of(tests, "verdict"), verdict), 200) << file;
  }
}

}  // namespace
}  // namespace judge
