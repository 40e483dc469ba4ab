#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "testing/workspace.h"

namespace judge {
namespace {

struct Host {
  std::string isolation;
  bool as_root;
};

// Things outside the sandbox for a program to reach: files, listening sockets and a process.
class Canaries {
 public:
  explicit Canaries(const Host& host) : host_(host) {
    space.copy("testdata/double", "problem");
    space.write({{"open/note", "note"}, {"open/spare", ""}, {"open/long", "long"}, {"open/owned", ""}});
    sockaddr_un named{.sun_family = AF_UNIX};
    (space / "open/socket").native().copy(named.sun_path, sizeof named.sun_path - 1);
    sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    listen_on(named);
    listen_on(loopback);
    port_ = ntohs(loopback.sin_port);
    // They belong to whoever the programs run as, so that nothing but the sandbox protects them.
    const std::string owner = host.as_root ? "65534" : "54321";
    EXPECT_TRUE(!is_root() || ends(space.run({"chown", "-R", owner, "."}), 0));
    sleeper_.emplace(is_root()
                         ? Command{"setpriv", "--reuid=" + owner, "--regid=" + owner, "--clear-groups", "sleep", "600"}
                         : Command{"sleep", "600"},
                     std::vector{-1, -1, -1});
  }

  // Judges the programs of testdata/misbehaving whose names do, or do not, start with "canary".
  // With several `processes`, those of its folder processes/ take the place of those that are about a refused fork.
  Json judge(bool canaries, int processes = 1) {
    space.write("problem/judge.yaml", fmt::format("processes: {}\n", processes));
    std::vector<fs::path> programs = entries_of(in_source("testdata/misbehaving"));
    std::erase_if(programs, [&](const fs::path& path) {
      return fs::is_directory(path) || (processes > 1 && path.stem().native().ends_with("_fork"));
    });
    if (processes > 1) append(programs, entries_of(in_source("testdata/misbehaving/processes")));
    Strings arguments{"run", "--json", "--fresh", "-j1", "--isolation", host_.isolation, "problem"};
    const std::string prelude = fmt::format(
        "#define CANARY_FOLDER \"{0}\"\n#define CANARY_ANSWER \"{0}/problem/data/secret/1.ans\"\n#define CANARY_PORT "
        "{1}\n#define CANARY_PID {2}\n",
        full_path(space / "").string(), port_, sleeper_ ? sleeper_->pid() : 0);
    const std::string common = (canaries ? prelude : "") + read_file(in_source("testdata/misbehaving/common.h"));
    for (const fs::path& path : programs) {
      const std::string name = path.filename();
      if (name == "common.h" || name.starts_with("canary") != canaries) continue;
      space.write(name, replace_all(read_file(path), "#include \"common.h\"", common));
      arguments.push_back(name);
    }
    if (!host_.as_root) space.become_ordinary_user();
    return space.judge(arguments).json().at("results");
  }

  Workspace space;

 private:
  template <typename Address>
  void listen_on(Address& address) {
    auto* const any = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int socket = sockets_.emplace_back(::socket(any->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0)).get();
    EXPECT_TRUE(::bind(socket, any, size) == 0 && ::listen(socket, 8) == 0 && ::getsockname(socket, any, &size) == 0);
  }

  Host host_;
  std::vector<Fd> sockets_;
  int port_ = 0;
  std::optional<Child> sleeper_;
};

// Each program's first line is "// VERDICT" or "// VERDICT: part of the message".
void expect_stated_verdicts(const Workspace& space, const Json& results) {
  for (const Json& result : results) {
    const std::string name = result.at("submission");
    const std::string stated(first_line(space.read(name)).substr(3));
    const std::size_t colon = std::min(stated.find(':'), stated.size());
    const std::string message =
        result.at("tests").empty() ? result.at("message") : result.at("tests").at(0).at("message");
    EXPECT_EQ(result.at("verdict"), stated.substr(0, colon)) << name << ": " << message;
    EXPECT_THAT(message, HasSubstr(std::string(trim(stated.substr(std::min(colon + 1, stated.size())))))) << name;
  }
}

class Containment : public testing::TestWithParam<Host> {
 protected:
  void SetUp() override {
    SKIP_UNLESS(is_root() || !GetParam().as_root, "it needs root");
    const Ran probe = Workspace().judge({"run", "--isolation", GetParam().isolation, in_source("testdata/double"),
                                         in_source("testdata/languages/childhood.c")});
    SKIP_UNLESS(!contains(probe.err, "cannot be isolated"), probe.err);
  }
};

TEST_P(Containment, MisbehavingProgramsGetTheirVerdicts) {
  Canaries canaries(GetParam());
  const Json results = canaries.judge(false);
  EXPECT_GE(results.size(), 30);
  expect_stated_verdicts(canaries.space, results);
}

TEST_P(Containment, NoCanaryIsReached) {
  Canaries canaries(GetParam());
  const Json results = canaries.judge(true);
  EXPECT_GE(results.size(), 15);
  expect_stated_verdicts(canaries.space, results);
  EXPECT_EQ(canaries.space.read("open/note") + canaries.space.read("open/long"), "notelong");
  EXPECT_TRUE(canaries.space.has("open/spare") && !canaries.space.has("open/left"));
}

TEST_P(Containment, HoldsWithEightProcesses) {
  for (const bool of_canaries : {true, false}) {
    if (!of_canaries && GetParam().as_root) continue;  // Only what can be reached depends on the user.
    Canaries canaries(GetParam());
    const Json results = canaries.judge(of_canaries, 8);
    EXPECT_GE(results.size(), of_canaries ? 20 : 45);
    expect_stated_verdicts(canaries.space, results);
    EXPECT_EQ(canaries.space.read("open/note") + canaries.space.read("open/long"), "notelong");
    EXPECT_EQ(run_trusted({"pgrep", "--exact", "--uid", GetParam().as_root ? "65534" : "54321", "judge-orphan"}).out,
              "");
  }
}

TEST_P(Containment, EveryCanaryIsReachedWithoutIsolation) {
  for (const Json& result : Canaries({"none", GetParam().as_root}).judge(true)) {
    EXPECT_THAT(dump(result.at("first_failure")), HasSubstr("reached")) << result;
  }
}

TEST_P(Containment, ATestFindsNothingThatAnEarlierOneLeft) {
  Workspace space;
  space.copy("testdata/double", "p");
  space.write({{"p/data/secret/2.in", "21\n"},
               {"p/data/secret/2.ans", "42\n"},
               {"a.c", c_main(R"(puts(access("mark", F_OK) ? "42" : "found"); fopen("mark", "w");)")},
               {"b.c", c_main(R"(puts(access("/tmp/mark", F_OK) ? "42" : "found"); fopen("/tmp/mark", "w");)")}});
  if (!GetParam().as_root) space.become_ordinary_user();
  EXPECT_TRUE(ends(space.judge({"run", "p", "a.c", "b.c", "-j1", "--fresh", "--isolation", GetParam().isolation}), 0));
}

// Whether a process has named itself `name`, after waiting up to a minute for that to be `wanted`.
bool runs_eventually(const std::string& name, bool wanted) {
  for (int tries = 0; tries < 3000; ++tries, std::this_thread::sleep_for(20ms)) {
    if ((run_trusted({"pgrep", "--exact", "--runstates=R,S,D,T", name}).exit_code == 0) == wanted) return wanted;
  }
  return !wanted;
}

TEST_P(Containment, KillingTheJudgeLeavesNoProcess) {
  Workspace space;
  const std::string name = fmt::format("nap{}", ::getpid());
  space.copy("testdata/double", "p");
  space.edit("p/problem.yaml", "time_limit: 0.5", "time_limit: 100");
  space.write("a.c", "#include <sys/prctl.h>\n" + c_main("prctl(PR_SET_NAME, \"" + name + "\"); sleep(150);"));
  if (!GetParam().as_root) space.become_ordinary_user();
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    Child running(space.prepared({space.program, "run", "p", "a.c", "--isolation", GetParam().isolation}),
                  {-1, -1, -1});
    ASSERT_TRUE(runs_eventually(name, true));
    running.signal(signal);
    EXPECT_EQ(running.wait(), 128 + signal);
    EXPECT_FALSE(runs_eventually(name, false));
  }
}

INSTANTIATE_TEST_SUITE_P(Hosts, Containment,
                         testing::Values(Host{"namespaces", true}, Host{"namespaces", false}, Host{"landlock", true},
                                         Host{"landlock", false}),
                         [](const auto& host) {
                           return host.param.isolation + (host.param.as_root ? "_root" : "_user");
                         });

}  // namespace
}  // namespace judge
