#include "compile/program.h"

#include "testing/workspace.h"

namespace judge {
namespace {

class ProgramData : public testing::TestWithParam<Isolation> {
 protected:
  void SetUp() override {
    SKIP_UNLESS(is_installed("perl"), "it needs perl");
    try {
      sandbox.emplace(GetParam());
    } catch (const Fault& fault) {
      SKIP_UNLESS(false, fault.what());
    }
  }

  // It runs its argument as Perl, which starts no other process.
  Program with_data(Role role, std::vector<NamedFile> data) {
    return {*sandbox,
            {.language = {.run = {"/usr/bin/perl", "-e"}},
             .toolchain = {.readable = system_folders()},
             .role = role,
             .data = std::move(data)}};
  }

  static std::string printed_by(const Program::Runner& runner, const std::string& code) {
    const Fd output = Fd::in_memory();
    const std::string prelude =
        "sub show { open F, shift and print <F> } sub put { open F, '>', shift or die; "
        "print F shift; close F or die } ";
    const Outcome outcome = runner.run({.command = {prelude + code}, .limits = {.cpu = 10s}, .output = &output});
    EXPECT_TRUE(outcome.ending.clean()) << outcome.errors << outcome.refused;
    return output.content();
  }

  std::optional<Sandbox> sandbox;
  const Bytes memory = mebibytes(256);
};

TEST_P(ProgramData, EveryRunFindsItAsItWasGiven) {
  for (const Role role : {Role::submission, Role::tool}) {
    Program program = with_data(role, {{"a", "1"}, {"in/b", "2"}});
    for (const char* change : {"", "put 'in/b', 'x'", "unlink 'a' or die", "put 'in/c', 'x'", "put 'c', 'x'",
                               "rename 'in/b', 'in/c' or die", ""}) {
      EXPECT_EQ(printed_by({program, memory}, std::string("show $_ for qw(a in/b c in/c);") + change), "12");
    }
  }
}

TEST_P(ProgramData, ATestsOwnFilesWin) {
  Program program = with_data(Role::submission, {{"a", "1"}, {"b", "2"}, {"c/d", "3"}});
  for (const bool writes : {false, true}) {
    EXPECT_EQ(
        printed_by({program, memory, {{{"b", "x"}, {"c", "y"}}, writes}}, "put 'e', 'z'; show $_ for qw(a b c e)"),
        "1xyz");
  }
}

TEST_P(ProgramData, ItTakesNoneOfTheScratchRoom) {
  std::vector<NamedFile> data{{"large", std::string((scratch_size * 2).size(), 'x')}};
  for (int i = 0; i < 2 * scratch_entries; ++i) data.push_back({fmt::format("data{}", i), "x"});
  Program program = with_data(Role::submission, data);
  EXPECT_EQ(printed_by({program, memory}, "put $_, 'x' x 100000 for 1..60; print -s 'large'"), "16777216");
}

INSTANTIATE_TEST_SUITE_P(Levels, ProgramData,
                         testing::Values(Isolation::namespaces, Isolation::landlock, Isolation::none),
                         [](const auto& level) { return std::string(name_of(level.param)); });

}  // namespace
}  // namespace judge
