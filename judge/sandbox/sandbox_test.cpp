#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Sandbox, PeakMemoryAgreesWithGnuTime) {
  SKIP_UNLESS(fs::exists("/usr/bin/time"), "it needs GNU time");
  const Workspace space;
  space.copy("testdata/double", "p");
  space.edit("p/problem.yaml", "time_limit: 0.5, memory: 32", "time_limit: 10, memory: 256");
  for (const int mib : {1, 16, 200}) {
    const std::string body =
        fmt::format("volatile char* p = malloc({0}); for (int i = 0; i < {0}; i += 4096) p[i] = 1;", mib << 20);
    const int reported = space.submit("p", "a.c", c_main(body), {"--fresh"}).at("tests").at(0).at("memory_kib");
    ASSERT_TRUE(ends(space.run({"gcc", "-O2", "-static", "a.c"}), 0));
    EXPECT_NEAR(reported, std::stoi(space.run({"/usr/bin/time", "-f", "%M", "./a.out"}).err), 2048) << mib;
  }
}

TEST(Sandbox, ALowSoftStackLimitIsRaisedAndALowHardOneIsNamed) {
  const Workspace space;
  space.copy("testdata/double", "a problem");
  space.write(
      "a.c",
      "#include <sys/resource.h>\n" +
          c_main("struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY}; if (setrlimit(RLIMIT_STACK, &none)) return 1;"
                 "volatile char deep[20 << 20]; for (int i = sizeof deep; i > 0; i -= 4096) deep[i - 1] = 1; "
                 "puts(\"42\");"));
  const auto under = [&](const char* limit) {
    return space.run({"prlimit", limit, space.program, "run", "--fresh", "a problem", "a.c"});
  };
  EXPECT_TRUE(ends(under("--stack=1048576:"), 0));
  EXPECT_TRUE(ends(under("--stack=67108864:67108864"), 0));
  EXPECT_TRUE(ends(under("--stack=8388608:8388608"), 3, "ulimit -Hs"));
}

TEST(Sandbox, AHardLimitThatWouldFailARightProgramIsNeverItsGrade) {
  Workspace space;
  space.copy("testdata/double", "p");
  space.write("a.c", doubler);
  space.use_own_cache();  // Some of these limits are too low only for the compiler.
  space.become_ordinary_user();
  const auto under = [&](const char* limit) { return space.run({"prlimit", limit, space.program, "run", "p", "a.c"}); };
  for (const auto& [limit, cure] : {std::pair("--as=8000000000", "-Hv"),
                                    {"--data=8000000000", "-Hd"},
                                    {"--fsize=4000000", "-Hf"},
                                    {"--fsize=20000000", "-Hf"},
                                    {"--cpu=4", "-Ht"},
                                    {"--nofile=200", "-Hn"},
                                    {"--nproc=400", "-Hu"}})
    EXPECT_TRUE(ends(under(limit), 3, cure)) << limit;
  EXPECT_TRUE(ends(under("--as=8000000000:unlimited"), 0, "AC"));
}

TEST(Sandbox, DoctorSaysWhenAddressesAreRandom) {
  const Workspace space;
  SKIP_UNLESS(is_installed("strace"), "it needs strace, to play a host that refuses personality()");
  const Ran ran = space.run({"strace", "-o", "/dev/null", "-e", "trace=personality", "-e",
                             "inject=personality:error=EPERM", "env", "PATH=/nonexistent", space.program, "doctor"});
  EXPECT_THAT(ran.out, HasSubstr("Addresses: they are random"));
}

TEST(Sandbox, FallsBackToLandlockWhereNamespacesAreForbidden) {
  const Workspace space;
  SKIP_UNLESS(space.run({"unshare", "-Ur", "true"}).exit_code == 0, "it needs user namespaces, to forbid further ones");
  space.write("a.c", doubler);
  const Command confined{
      "unshare", "-Ur",         "sh",  "-c",     R"(echo 0 >/proc/sys/user/max_user_namespaces && exec "$@")",
      "sh",      space.program, "run", "--json", in_source("testdata/double"),
      "a.c"};
  const Json document = space.run(confined).json();
  EXPECT_EQ(document.at("isolation"), "landlock");
  EXPECT_THAT(each_of(document.at("results"), "verdict"), ElementsAre("AC"));
  Command forced = confined;
  forced.emplace_back("--isolation=namespaces");
  EXPECT_TRUE(ends(space.run(forced), 3, "cure: allow unprivileged user namespaces"));
}

// As in a container that has the one listener that Linux allows.
TEST(Sandbox, HoldsWhereItCannotListenForCalls) {
  const Workspace space;
  space.write("listen.c", R"(#include <fcntl.h>
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <sys/prctl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int main(int count, char** words) {
      struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
      struct sock_fprog filter = {1, &allow};
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
      fcntl(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter), F_SETFD, 0);
      return execv(words[1], words + 1);
    })");
  ASSERT_TRUE(ends(space.run({"gcc", "listen.c", "-o", "listen"}), 0));
  space.write("a.c", c_main(R"(if (fork() < 0 && tmpfile()) puts("42"); else perror("tmpfile");)"));
  const auto test_under = [&](const char* level) {
    return space.run(
        {"./listen", space.program, "run", "--json", "--fresh", level, in_source("testdata/double"), "a.c"});
  };
  const Ran namespaces = test_under("--isolation=namespaces");
  const Ran landlock = test_under("--isolation=landlock");
  SKIP_UNLESS(!contains(namespaces.err + landlock.err, "cannot be isolated"), "it needs both levels");
  EXPECT_EQ(namespaces.result().at("verdict"), "AC");
  EXPECT_EQ(landlock.result().at("tests").at(0).value("level_limited", false), true);
}

TEST(Sandbox, WithoutIsolationTheLimitsHoldAndRootIsDropped) {
  const Workspace space;
  const auto verdict = [&](const char* body) {
    return space.submit(in_source("testdata/double"), "a.c", c_main(body), {"--isolation=none"}).at("verdict");
  };
  EXPECT_EQ(verdict(R"(puts(geteuid() ? "42" : "root");)"), "AC");
  EXPECT_EQ(verdict("volatile char* p = malloc(64 << 20); for (int i = 0; i < 64 << 20; i += 4096) p[i] = 1;"), "MLE");
}

}  // namespace
}  // namespace judge
