#include "testing/served.h"

namespace judge {
namespace {

void expect_grades_the_sample_class(Workspace& space, const std::string& prefix) {
  space.become_ordinary_user();
  const std::string examples = prefix + "/share/judge/examples/";
  EXPECT_TRUE(ends(space.run({prefix + "/bin/judge", "grade", examples + "problems/sos", examples + "testdata/class",
                              "--out", "out"}),
                   0));
  EXPECT_THAT(space.read("out/grades.csv"),
              AllOf(HasSubstr("ada-example,,100,100,"), HasSubstr("dee-example,,75,75,")));
}

TEST(Installation, WorksFromItsPrefixAndOffersTheReferenceLibrary) {
  Workspace space;
  ASSERT_TRUE(ends(space.run({"cmake", "--install", JUDGE_BINARY_DIR, "--prefix", space / "usr"}), 0));
  EXPECT_TRUE(space.has("usr/share/man/man1/judge.1") && space.has("usr/share/doc/judge/docs/grading.md"));
  space.write("CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.22)\nproject(user CXX)\nfind_package(judge 0.1 REQUIRED)\n"
              "add_executable(oracle usr/share/judge/examples/problems/sos/oracle.cpp)\ntarget_link_libraries(oracle "
              "judge::reference)\n");
  EXPECT_TRUE(ends(space.run({"cmake", "-S.", "-Bbuild", "-GNinja", "-DCMAKE_PREFIX_PATH=usr"}), 0));
  EXPECT_TRUE(ends(space.run({"cmake", "--build", "build"}), 0));
  expect_grades_the_sample_class(space, "usr");
}

TEST(Installation, TheDebNamesItsDependenciesAndWorks) {
  SKIP_UNLESS(is_installed("dpkg-shlibdeps"), "it needs dpkg-dev");
  Workspace space;
  const fs::path settings = fs::path(JUDGE_BINARY_DIR) / "CPackConfig.cmake";
  ASSERT_TRUE(ends(space.run({"cpack", "--config", settings, "-D", "CPACK_DEBIAN_FILE_NAME=judge.deb"}), 0));
  EXPECT_THAT(space.run({"dpkg-deb", "--field", "judge.deb", "Depends"}).out,
              AllOf(HasSubstr("g++"), HasSubstr("libseccomp"), HasSubstr("libmicrohttpd")));
  ASSERT_TRUE(ends(space.run({"dpkg-deb", "--extract", "judge.deb", "root"}), 0));
  expect_grades_the_sample_class(space, "root/usr");

  const std::string problems = "root/usr/share/judge/examples/problems";
  ServerProcess server(space, {"root/usr/bin/judge", "serve", problems, "--data", "try", "--listen", "127.0.0.1:0"});
  const std::string link = words_of(server.printed).back();
  space.set("JUDGE_TOKEN", link);
  space.set("no_proxy", "*");
  EXPECT_TRUE(ends(space.run({"root/usr/bin/judge", "submit", link, "sos", "sos",
                              problems + "/sos/submissions/wrong_answer/fourteen.cpp"}),
                   1, "Smallest failing input"));
  EXPECT_TRUE(ends(space.run({"curl", "-sf", server.url + "/assets/site.js"}), 0, "keepLive"));
  EXPECT_EQ(server.stop(), 0);
}

// Never write these fixtures again: they stand for what users have stored. A new format gets a new folder.
TEST(Compatibility, WhatEachFormatStoredStillOpens) {
  const std::vector<fs::path> formats = entries_of(in_source("testdata/compatibility"));
  ASSERT_THAT(formats, Not(IsEmpty()));
  for (const fs::path& stored : formats) {
    if (stored.filename().native().starts_with("server-")) continue;  // See course/store/durability_test.cpp.
    Workspace space;
    space.use_own_cache();
    fs::copy(stored, space / ".", fs::copy_options::recursive);
    EXPECT_TRUE(ends(space.judge({"verify", "twice"}), 0));
    EXPECT_TRUE(ends(space.judge({"generate", "--check", "twice"}), 0));
    const Ran again = space.judge({"grade", "assignment.yaml", "download", "--out", "results", "--json"});
    EXPECT_THAT(again.out, AllOf(HasSubstr(R"("reused":true)"), Not(HasSubstr(R"("reused":false)"))));
    EXPECT_TRUE(ends(space.judge({"merge", "shard", "--out", "merged"}), 0));
    for (const std::string file : {"/grades.csv", "/upload.csv"}) {
      for (const char* folder : {"results", "merged"})
        EXPECT_EQ(space.read(folder + file), read_file(stored / ("results" + file)));
    }
  }
}

}  // namespace
}  // namespace judge
