#include "problem/problem.h"
#include "testing/workspace.h"

namespace judge {
namespace {

// Each test of a problem with these files in data/secret/, as "name: input answer", and each file named as unused.
Strings reading_of(const std::string& files, const std::string& spec = "") {
  const Workspace space;
  space.write("p/problem.yaml", spec);
  for (const std::string_view name : split(files, ',')) space.write(fmt::format("p/data/secret/{}", name), "");
  const Problem problem = load_problem(space / "p");
  Strings found;
  for (const judge::Test& test : problem.tests)
    found.push_back(fmt::format("{}: {} {}", test.name.substr(7), test.input.string(), test.answer.string()));
  for (const Diagnostic& note : problem.remarks.unsupported) found.push_back("unused " + note.place.file);
  for (std::string& line : found) line = replace_all(line, (space / "p/data/secret/").string(), "");
  return found;
}

TEST(TestFiles, WhatLooksLikeATestIsRunOrNamed) {
  const std::pair<const char*, Strings> rows[] = {
      {"big.in.txt,big.ans.txt", {"big: big.in.txt big.ans.txt"}},
      {"1.in,1.ans,input2.txt,output2.txt", {"1: 1.in 1.ans", "2: input2.txt output2.txt"}},
      {"1.in,1.ans,input1.txt,output1.txt", {"1: 1.in 1.ans", "1-input1: input1.txt output1.txt"}},
      {"01,01.a", {"01: 01 01.a"}},
      {"in/1.txt,out/1.txt,in/2.txt", {"1: in/1.txt out/1.txt", "unused in/2.txt"}},
      {"input/input00.txt,output/output00.txt", {"00: input/input00.txt output/output00.txt"}},
      {"in/1.in,in/1.ans,out/1.in,out/1.ans", {"in/1: in/1.in in/1.ans", "out/1: out/1.in out/1.ans"}},
      {"a/input.txt,a/output.txt", {"a/input: a/input.txt a/output.txt"}},
      {"sum.in.3,sum.out.3", {"sum.3: sum.in.3 sum.out.3"}},
      {"A.IN,a.Ans", {"A: A.IN a.Ans"}},
      {"1.in,1.expected", {"1: 1.in 1.expected"}},
      {"test 1.in,test 1.ans", {"test 1: test 1.in test 1.ans"}},
      {"1.ans,2.out,input3.txt,4.txt", {"unused 1.ans", "unused 2.out", "unused input3.txt", "unused 4.txt"}},
      {"1.in.gz,1.ans.gz", {"unused 1.ans.gz", "unused 1.in.gz"}},
      {".1.in,._1.in,.gitkeep", {"unused .1.in"}},
      {"1.in,1.ans,1.out,1.desc,1.png,1.in.statement,README.txt,2.interaction,2.ans", {"1: 1.in 1.ans"}}};
  for (const auto& [files, expected] : rows) EXPECT_EQ(reading_of(files), expected) << files;
}

TEST(TestFiles, ANameThatTheCurrentFormatIgnoresIsNamed) {
  EXPECT_THAT(reading_of("1.in,1.ans,1 (copy).in,1 (copy).ans", "problem_format_version: 2025-09"),
              ElementsAre("1: 1.in 1.ans", "unused 1 (copy).ans", "unused 1 (copy).in"));
}

TEST(TestFiles, EveryCommandThatJudgesNamesAnUnusedOne) {
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write({{"p/data/secret/input7.txt", "7\n"}, {"class/ann.c", doubler}});
  for (const Strings& command :
       {Strings{"run", "p", "class/ann.c"}, Strings{"grade", "p", "class", "--out", "out"}, Strings{"verify", "p"}})
    EXPECT_THAT(space.judge(command).said(), HasSubstr("input7.txt")) << command.front();
}

}  // namespace
}  // namespace judge
