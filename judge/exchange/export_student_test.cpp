#include "testing/package.h"

namespace judge {
namespace {

// What the command said, and then the bytes of all the zip's files.
std::pair<std::string, std::string> student_zip(const Workspace& space) {
  const Ran ran = space.judge({"export", "p", "--to", "student", "--out", "p.zip"});
  EXPECT_TRUE(ends(ran, 0));
  return {ran.said(), space.run({"unzip", "-p", "p.zip"}).out};
}

TEST_F(Package, TheStudentExportSaysWhatItPacks) {
  space.write("p/include/cpp/tests.h", "// {{shown}}\n");
  space.edit("p/problem.yaml", "name:", "constants: {shown: 1234, seed: 987654}\nname:");
  const auto [said, packed] = student_zip(space);
  EXPECT_THAT(said,
              AllOf(HasSubstr("data/sample/1.in"), HasSubstr("can read include/cpp/tests.h; hidden tests belong")));
  EXPECT_THAT(packed, AllOf(HasSubstr("shown: 1234"), Not(HasSubstr("987654"))));
}

TEST_F(Package, AnInteractiveOrMultiPassSampleShowsOnlyItsInteraction) {
  space.write({{"p/data/sample/1.in", "CANARY\n"},
               {"p/data/sample/1.ans", "CANARY\n"},
               {"p/data/sample/1.interaction", "<ping\n>pong\n"},
               {"p/output_validator/v.c", c_main("return 43;")},
               {"class/ann.c", c_main("")}});
  for (const std::string type : {"interactive", "multi-pass"}) {
    space.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\ntype: " + type);
    ASSERT_TRUE(ends(space.judge({"export", "p", "--to", "html", "--out", "p.html"}), 0));
    EXPECT_THAT(space.read("p.html"), AllOf(HasSubstr("&lt;ping"), Not(HasSubstr("CANARY"))));
    EXPECT_THAT(student_zip(space).second, AllOf(HasSubstr("<ping"), Not(HasSubstr("CANARY"))));
    ASSERT_TRUE(ends(space.judge({"grade", "p", "class", "--out", type}), 0));
    EXPECT_THAT(space.read(type + "/feedback/ann.txt"), AllOf(HasSubstr("sample/1"), Not(HasSubstr("CANARY"))));
  }
}

}  // namespace
}  // namespace judge
