#include "problem/problem.h"
#include "testing/workspace.h"

namespace judge {
namespace {

// Each page's blocks in order: one marked file=NAME is written, and each line of an `sh` block is run. One marked
// `text output` is part of what the last command printed.
class ManualPage : public testing::TestWithParam<const char*> {};

TEST_P(ManualPage, ItsCommandsWork) {
  Workspace space;
  for (const char* folder : {"problems", "testdata/class"}) space.copy(folder, folder);
  space.set("PATH", space.program.parent_path().string() + ":" + environment("PATH"));
  const std::string page = read_file(in_source(fmt::format("docs/{}.md", GetParam())));
  std::string fence;
  std::string block;
  std::string printed;
  int commands = 0;
  for (const std::string_view line : lines_of(page)) {
    if (line.starts_with("```")) {
      if (contains(fence, " file=")) space.write(fence.substr(fence.find('=') + 1), block);
      if (fence == "text output") {
        EXPECT_THAT(printed, HasSubstr(block));
      }
      fence = line.substr(3);
      block.clear();
    } else if (fence == "sh") {
      ++commands;
      const Ran ran = space.run({"sh", "-c", std::string(line)});
      printed = ran.out;
      EXPECT_TRUE(ends(ran, line.ends_with("# exits 1") ? 1 : 0)) << line;
    } else {
      block.append(line).append("\n");
    }
  }
  EXPECT_GT(commands, 0);
}

INSTANTIATE_TEST_SUITE_P(Docs, ManualPage,
                         testing::Values("grading", "students", "problems", "ci", "cluster", "languages", "prompts",
                                         "files", "unit-tests", "own-tests", "points", "server", "term"),
                         [](const auto& page) { return replace_all(page.param, "-", "_"); });

TEST(Manual, TheGrammarsExamplesAreTheTestedOnes) {
  const std::string page = read_file(in_source("docs/grammar.md"));
  for (const fs::path& shape : entries_of(in_source("testdata/shapes")))
    EXPECT_TRUE(contains(page, read_file(shape / "judge.yaml"))) << shape;
}

TEST(Manual, TheReadmeShowsRealOutput) {
  const std::string readme = read_file(in_source("README.md"));
  const fs::path sos = in_source("problems/sos");
  const std::string out = Workspace().judge({"run", sos, sos / "submissions/wrong_answer/fourteen.cpp"}).out;
  EXPECT_THAT(readme, AllOf(HasSubstr(std::string(first_line(out))), HasSubstr(out.substr(out.find("\n\n")))));
}

TEST(Schemas, TakeRealFilesAndRefuseMistakes) {
  const Workspace space;
  SKIP_UNLESS(space.run({"/usr/bin/python3", "-c", "import jsonschema, yaml"}).exit_code == 0,
              "it needs python3-jsonschema and python3-yaml");
  const auto check = [&](const std::string& schema, const fs::path& file) {
    const char* script =
        "import json, jsonschema, sys, yaml\njsonschema.validate(yaml.safe_load(open(sys.argv[2])), "
        "json.load(open(sys.argv[1])))";
    return space.run({"/usr/bin/python3", "-c", script, in_source("schemas/" + schema + ".schema.json"), file});
  };
  EXPECT_TRUE(ends(check("assignment", in_source("testdata/course/assignment.yaml")), 0));
  for (const char* folder : {"problems", "testdata/shapes", "testdata/course"}) {
    for (const fs::path& problem :
         contains(folder, "course") ? find_problems(in_source(folder)) : entries_of(in_source(folder)))
      EXPECT_TRUE(ends(check("judge", problem / "judge.yaml"), 0)) << problem;
  }
  EXPECT_TRUE(ends(check("assignment", in_source("testdata/compatibility/1/assignment.yaml")), 0));
  ASSERT_TRUE(ends(space.judge({"grade", in_source("problems/sos"), in_source("testdata/class"), "--out", "out"}), 0));
  EXPECT_TRUE(ends(check("results", "out/results.json"), 0));
  space.write("wrong.yaml", "tests: [{nmae: a}]\nformat: 1\n");
  for (const char* schema : {"judge", "assignment", "results"})
    EXPECT_TRUE(ends(check(schema, "wrong.yaml"), 1, "ValidationError"));
}

}  // namespace
}  // namespace judge
