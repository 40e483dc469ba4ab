#include "cli/command.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Run, ShowsTheWrongCaseAndExitsOne) {
  const fs::path sos = in_source("problems/sos");
  EXPECT_TRUE(ends(Workspace().judge({"run", sos, sos / "submissions/wrong_answer/fourteen.cpp"}), 1,
                   "Case #14: expected Draw, got Sheep"));
}

TEST(Run, TellsOfAWrongLabel) {
  const fs::path childhood = in_source("problems/childhood");
  EXPECT_TRUE(ends(Workspace().judge({"run", childhood, childhood / "submissions/wrong_answer/hash_label.cpp"}), 1,
                   R"(wrong label: expected "Case 1:", got "Case #1:")"));
}

TEST(Run, PicksTestsOrTakesTheUsersInput) {
  const Workspace space;
  const fs::path sos = in_source("problems/sos");
  const std::string fourteen = read_file(sos / "submissions/wrong_answer/fourteen.cpp");
  EXPECT_THAT(each_of(space.submit(sos, "a.cpp", fourteen, {"--test", "one-cell"}).at("tests"), "name"),
              ElementsAre("secret/one-cell"));
  EXPECT_TRUE(space.submit(sos, "a.cpp", fourteen, {"--no-shrink"}).at("counterexample").is_null());
  space.write({{"seven", "1\n7\n"}, {"fourteen", "1\n14\n"}});
  EXPECT_TRUE(ends(space.judge({"run", sos, "a.cpp", "--input", "seven"}), 0, "Case #1: Panda"));
  EXPECT_TRUE(ends(space.judge({"run", sos, "a.cpp", "--input", "fourteen"}), 1, "expected Draw"));
}

TEST(Run, AProgramsOutputCannotSteerTheTerminal) {
  const Workspace space;
  space.write("\x1b[1m.c", c_main(R"(puts("\033[2J"); fputs("\033[2J", stderr);)"));
  const Ran ran = space.judge({"run", in_source("testdata/double"), "\x1b[1m.c"});
  EXPECT_THAT(ran.said(), AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b"))));
}

TEST(Run, ColoursOnlyATerminalAndHonoursNoColor) {
  Workspace space;
  space.copy("testdata/double", "p");
  space.write("a.c", doubler);
  space.set("JUDGE", space.program);
  space.set("TERM", "xterm");
  for (const char* no_color : {"", "1"}) {
    space.set("NO_COLOR", no_color);
    EXPECT_EQ(contains(space.run({"script", "-qc", R"("$JUDGE" run p a.c)", "/dev/null"}).out, "\x1b[32m"),
              *no_color == '\0');
  }
}

TEST(Usage, AMistakeExitsTwoWithTheCure) {
  const Workspace space;
  EXPECT_TRUE(ends(space.judge({"grad"}), 2, R"(did you mean "grade"?)"));
  EXPECT_TRUE(ends(space.judge({"run"}), 2, "judge run --help"));
  EXPECT_TRUE(ends(space.judge({"run", "nowhere", "a.c"}), 2, "nowhere: no such problem"));
  EXPECT_TRUE(
      ends(space.judge({"run", in_source("testdata/class/ada-example.cpp"), "p"}), 2, "the problem comes first"));
  EXPECT_TRUE(ends(space.judge({"run", in_source("problems"), "a.c"}), 2, "childhood, ladder, sos"));
  EXPECT_TRUE(ends(space.judge({"doctor", "-j0"}), 2, "from 1 to"));
  EXPECT_TRUE(ends(space.judge({"grade", "a", "b", "--out", "c", "--shard", "0/2"}), 2, "I from 1 to N"));
}

TEST(Manual, EveryCommandAndFlagIsInTheHelpTheManPageAndTheReference) {
  const Workspace space;
  const std::string man = replace_all(space.judge({"manual", "man"}).out, "\\-", "-");
  const std::string reference = read_file(in_source("docs/reference.md"));
  for (const Subcommand& command : subcommands()) {
    const std::string help = space.judge({command.name, "--help"}).out;
    EXPECT_THAT(help, HasSubstr(command.example));
    for (const std::string& text : {help, man, reference}) {
      EXPECT_TRUE(contains(text, "judge " + command.name)) << command.name;
      for (const Option& option : command.options)
        EXPECT_TRUE(!option.is_flag() || contains(text, split(option.names, ',').back())) << option.names;
    }
  }
}

TEST(Manual, TheShellsTakeTheirCompletions) {
  SKIP_UNLESS(is_installed("zsh") && is_installed("fish"), "it needs zsh and fish");
  const Workspace space;
  for (const char* shell : {"bash", "zsh", "fish"})
    ASSERT_TRUE(ends(space.judge({"manual", shell, "--out", shell}), 0));
  EXPECT_EQ(space
                .run({"bash", "-c",
                      ". ./bash; COMP_WORDS=(judge grade --sh) COMP_CWORD=2; _judge judge --sh grade; echo $COMPREPLY"})
                .out,
            "--shard\n");
  EXPECT_THAT(space.run({"fish", "-c", "source fish; complete -C 'judge export --to k'"}).out, StartsWith("kattis"));
  EXPECT_TRUE(ends(space.run({"zsh", "-c", "_arguments() { print -l $@ }; words=(judge stress); CURRENT=3; . ./zsh"}),
                   0, "*--seconds["));
}

}  // namespace
}  // namespace judge
