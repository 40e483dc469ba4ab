#include <future>

#include "testing/workspace.h"

namespace judge {
namespace {

class StoredResults : public testing::Test {
 protected:
  StoredResults() {
    space.use_own_cache();
    space.write(
        {{"p/problem.yaml",
          "limits: {time_limit: 2.000, memory: 32.0, output: 1.000}\nvalidator_flags: float_absolute_tolerance 1\n"},
         {"p/judge.yaml", "languages: {c: {flags: [-DTIMES=2]}}\n"},
         {"p/data/1.in", "21\n"},
         {"p/data/1.ans", "43\n"},
         {"p/data/2.in", "0\n"},
         {"p/data/2.ans", "0\n"},
         {"a.c", c_main("int n; scanf(\"%d\", &n); for (volatile int i = 0; i < 3e7; ++i) "
                        "{}\nprintf(\"%2000d\", TIMES * n + 0);")}});
  }
  [[nodiscard]] Json result() const { return space.judge({"run", "--json", "p", "a.c"}).result(); }
  [[nodiscard]] Strings reused() const { return each_of(result().at("tests"), "reused"); }

  // An edit that keeps the file's size and modification time must still change the verdict.
  void expect_noticed(const std::string& file, const std::string& from, const std::string& to,
                      const std::string& verdict) const {
    ASSERT_EQ(from.size(), to.size());
    const fs::file_time_type modified = fs::last_write_time(space / file);
    ASSERT_EQ(result().at("verdict"), "AC");
    ASSERT_THAT(reused(), Each("true"));
    space.edit(file, from, to);
    fs::last_write_time(space / file, modified);
    EXPECT_EQ(result().at("verdict"), verdict) << file << ": " << to;
    space.edit(file, to, from);
  }

  Workspace space;
};

TEST_F(StoredResults, EachPartOfTheKeyIsNoticed) {
  expect_noticed("a.c", "n + 0", "n + 9", "WA");
  expect_noticed("p/data/1.in", "21", "11", "WA");
  expect_noticed("p/data/1.ans", "43", "93", "WA");
  expect_noticed("p/judge.yaml", "TIMES=2", "TIMES=3", "WA");
  expect_noticed("p/problem.yaml", "tolerance 1", "tolerance 0", "WA");
  expect_noticed("p/problem.yaml", "time_limit: 2.000", "time_limit: 0.001", "TLE");
  expect_noticed("p/problem.yaml", "memory: 32.0", "memory: 0.01", "MLE");
  expect_noticed("p/problem.yaml", "output: 1.000", "output: 0.001", "OLE");
  space.write("p/output_validator/check.c", c_main("return 42;"));
  expect_noticed("p/output_validator/check.c", "42", "43", "WA");
}

TEST_F(StoredResults, TheCompilerAndItsHeadersAreInTheKey) {
  space.write({{"cc/bin/cc", "#!/bin/sh\nexec gcc -include \"${0%/bin/cc}/include/extra.h\" -DSHIFT=0 \"$@\"\n"},
               {"cc/include/extra.h", "#define MORE 0\n"},
               {"config/judge/languages.yaml", "c: {tool: " + (space / "cc/bin/cc").string() + "}\n"}});
  ASSERT_TRUE(ends(space.run({"chmod", "-R", "a+rx", "."}), 0));
  space.edit("a.c", "n + 0", "n + SHIFT + MORE");
  expect_noticed("cc/bin/cc", "SHIFT=0", "SHIFT=9", "WA");
  expect_noticed("cc/include/extra.h", "MORE 0", "MORE 9", "WA");
}

TEST_F(StoredResults, AnotherBuildOfTheJudgeReusesNoResult) {
  ASSERT_THAT(reused(), Each("false"));
  space.write("other", read_file(space.program) + "another build");
  fs::permissions(space.program = space / "other", fs::perms::owner_all);
  EXPECT_THAT(reused(), Each("false"));
}

TEST_F(StoredResults, OnlyAnEditedTestRunsAgainUnlessFreshIsGiven) {
  ASSERT_THAT(reused(), Each("false"));
  space.write("p/data/2.ans", "1\n");
  EXPECT_THAT(reused(), ElementsAre("true", "false"));
  EXPECT_THAT(each_of(space.judge({"run", "--json", "--fresh", "p", "a.c"}).result().at("tests"), "reused"),
              Each("false"));
}

TEST_F(StoredResults, ATimeNearTheLimitIsNotTakenFromTheCache) {
  space.edit("p/problem.yaml", "2.000", "0.3");
  space.write("a.c",
              "#include <time.h>\n" + c_main("for (int i = 0; i < 1e8 && clock() < 0.24 * CLOCKS_PER_SEC; ++i) {}"));
  ASSERT_THAT(reused(), Each("false"));
  EXPECT_THAT(reused(), Each("false"));
}

TEST_F(StoredResults, ADamagedCacheIsRebuilt) {
  ASSERT_EQ(result().at("verdict"), "AC");
  for (const fs::path& file : files_below(space / "own cache")) {
    std::string content = space.read("own cache" / file);
    content[content.size() / 2] ^= 1;
    space.write("own cache" / file, content);
  }
  EXPECT_EQ(result().at("verdict"), "AC");
  EXPECT_THAT(reused(), Each("true"));
}

TEST_F(StoredResults, TheCacheKeepsToItsCapAndCanBeCleared) {
  const auto size = [&] { return space.judge({"cache", "--json"}).json().at("cache").at("size_kib").get<int>(); };
  space.set("JUDGE_CACHE_MIB", "1");
  for (const char* version : {"// 1", "// 2", "// 3"})
    EXPECT_EQ(space.submit(in_source("testdata/double"), "b.c", doubler + version).at("verdict"), "AC");
  EXPECT_THAT(size(), AllOf(testing::Gt(0), testing::Le(1024)));
  EXPECT_TRUE(ends(space.judge({"cache", "clear"}), 0));
  EXPECT_EQ(size(), 0);
}

TEST_F(StoredResults, TwoJudgesShareOneCacheAtOnce) {
  Strings arguments{"run", "--json", in_source("testdata/double")};
  Strings verdicts;
  for (int n = 0; n < 20; ++n) {
    space.write(arguments.emplace_back(fmt::format("{}.c", n)),
                c_main(fmt::format("puts(\"4{}\"); // {}", 2 + n % 2, n)));
    verdicts.emplace_back(n % 2 == 0 ? "AC" : "WA");
  }
  const auto judged = [&] { return each_of(space.judge(arguments).json().at("results"), "verdict"); };
  std::future<Strings> other = std::async(std::launch::async, judged);
  EXPECT_EQ(judged(), verdicts);
  EXPECT_EQ(other.get(), verdicts);
}

}  // namespace
}  // namespace judge
