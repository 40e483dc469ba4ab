#include "testing/workspace.h"

namespace judge {
namespace {

// An isolation level, and whether the judge runs as root.
class Idioms : public testing::TestWithParam<std::tuple<std::string, bool>> {
 protected:
  void SetUp() override {
    SKIP_UNLESS(is_root() || !std::get<bool>(GetParam()), "it needs root");
    const Ran probe = space.judge(
        {"run", "--isolation", level(), in_source("testdata/double"), in_source("testdata/languages/childhood.c")});
    SKIP_UNLESS(!contains(probe.err, "cannot be isolated"), probe.err);
    space.copy("testdata/double", "p");
    space.edit("p/problem.yaml", "time_limit: 0.5, memory: 32, output: 1, compilation_time: 5, compilation_memory: 512",
               "time_limit: 10, memory: 256");
  }

  static std::string level() { return std::get<std::string>(GetParam()); }

  Json judge(const Strings& submissions) {
    if (!std::get<bool>(GetParam())) space.become_ordinary_user();
    Strings arguments{"run", "--json", "--fresh", "--isolation", level(), "p"};
    append(arguments, submissions);
    return space.judge(arguments).json().at("results");
  }

  void expect_accepted(const std::string& tool, const std::string& extension) {
    SKIP_UNLESS(is_installed(tool), "it needs " + tool);
    Strings names;
    for (const fs::path& path : entries_of(in_source("testdata/idioms"))) {
      if (path.extension() != extension) continue;
      space.write(path.filename(), read_file(path));
      names.push_back(path.filename());
    }
    const Json results = judge(names);
    EXPECT_THAT(results, Not(IsEmpty()));
    for (const Json& result : results) EXPECT_EQ(result.at("verdict"), "AC") << result;
  }

  Workspace space;
};

TEST_P(Idioms, C) { expect_accepted("gcc", ".c"); }
TEST_P(Idioms, Cpp) { expect_accepted("g++", ".cpp"); }
TEST_P(Idioms, Python) { expect_accepted("python3", ".py"); }
TEST_P(Idioms, PyPy) {
  space.write("p/judge.yaml", "languages: {python: {use: pypy}}\n");
  expect_accepted("pypy3", ".py");
}
TEST_P(Idioms, Java) { expect_accepted("javac", ".java"); }
TEST_P(Idioms, Rust) { expect_accepted("rustc", ".rs"); }
TEST_P(Idioms, JavaScript) { expect_accepted("node", ".js"); }

TEST_P(Idioms, ARuntimesOwnProbesAreNotNamed) {
  SKIP_UNLESS(is_installed("javac") && is_installed("node") && is_installed("python3"), "it needs the runtimes");
  space.write({{"a.py", "import asyncio, getpass, ssl\nexit(1)"},
               {"a.js", "require('fs').promises.readFile(__filename).then(() => process.exit(1))"},
               {"Main.java",
                "class Main { public static void main(String[] a) throws Exception {"
                "java.nio.channels.Selector.open(); System.exit(1); } }"}});
  for (const Json& result : judge({"a.py", "a.js", "Main.java"})) {
    EXPECT_EQ(result.at("tests").at(0).at("message"), "ended with exit code 1") << result;
  }
}

TEST_P(Idioms, ALimitOfTheLevelIsToldFromARule) {
  space.write({{"enters.c", c_main(R"(char name[] = "/tmp/XXXXXX"; puts(chdir(mkdtemp(name)) ? "no" : "42");)")},
               {"forks.c", c_main(R"(if (fork() < 0) puts("no");)")}});
  const Json results = judge({"enters.c", "forks.c"});
  const Json& enters = results.at(0).at("tests").at(0);
  const Json& forks = results.at(1).at("tests").at(0);
  const bool limited = level() == "landlock";
  EXPECT_EQ(enters.at("verdict"), limited ? "WA" : "AC");
  EXPECT_EQ(enters.value("level_limited", false), limited);
  EXPECT_EQ(enters.value("refused", "").starts_with("chdir on /tmp/"), limited);
  EXPECT_EQ(forks.value("refused", ""), level() == "none" ? "" : "fork");
  EXPECT_FALSE(forks.contains("level_limited"));
}

INSTANTIATE_TEST_SUITE_P(Hosts, Idioms,
                         testing::Combine(testing::Values("namespaces", "landlock", "none"), testing::Bool()),
                         [](const auto& host) {
                           return std::get<0>(host.param) + (std::get<1>(host.param) ? "_root" : "_user");
                         });

}  // namespace
}  // namespace judge
