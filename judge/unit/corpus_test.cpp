#include "testing/workspace.h"

namespace judge {
namespace {

class Corpus : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  void SetUp() override {
    space.copy((is_large ? "testdata/suites/" : "testdata/course/own/") + kind, "p");
    space.set("PATH", "/usr/bin:" + environment("PATH"));  // Debian's Python has pytest and pandas.
    if (kind == "unity") {
      SKIP_UNLESS(fs::exists(unity_folder() / "unity.c"), "it needs the copy of Unity that scripts/test gets");
      fs::copy(unity_folder(), space / "p/unit");
    }
    own = entries_of(space / "p/submissions/accepted").front();
    versions = {read_file(own)};
    for (const Json& mistake : Json::parse(space.read("p/mistakes.json")))
      versions.push_back(replace_all(versions.front(), mistake[0].get<std::string>(), mistake[1].get<std::string>()));
  }

  [[nodiscard]] Strings passed_plainly(const std::string& version) const {
    fs::remove_all(space / "plain");
    for (const std::string folder : {"p/unit", "p/build", "p/checks", "p/autograder"}) {
      if (space.has(folder)) fs::copy(space / folder, space / "plain", fs::copy_options::recursive);
    }
    space.write("plain" / own.filename(), version);
    const Ran ran = space.run({"env", "-C", "plain", "python3", in_source("testdata/suites/plain.py"), kind});
    EXPECT_TRUE(ends(ran, 0));
    const std::vector<std::string_view> lines = lines_of(trim(ran.out));
    return {lines.begin(), lines.end()};
  }

  const std::string kind = std::get<0>(GetParam());
  const std::string isolation = std::get<1>(GetParam());
  const bool is_large = fs::exists(in_source("testdata/suites") / kind);
  Workspace space;
  fs::path own;
  Strings versions;  // The right one first.
};

TEST_P(Corpus, TheJudgePassesWhatThePlainFrameworkDoes) {
  Strings counted;
  for (const std::string& version : versions) {
    const Strings plain = passed_plainly(version);
    if (counted.empty()) counted = plain;
    EXPECT_EQ(plain.size() < counted.size(), version != versions.front()) << version;
    const Json result = space.submit("p", own.filename(), version, {"--isolation", isolation});
    Strings listed;
    Strings passed;
    for (const Json& test : result.at("tests")) {
      listed.push_back(replace_all(test.at("name").get<std::string>(), "unit/", ""));
      if (test.at("verdict") == "AC") passed.push_back(listed.back());
    }
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(counted)) << result.dump(1);
    EXPECT_THAT(passed, testing::UnorderedElementsAreArray(plain)) << version;
  }
  EXPECT_GE(counted.size(), is_large ? 10 : 3);
  EXPECT_TRUE(ends(space.judge({"export", "p", "--to", "student", "--out", "pack.zip"}), 0));
}

class CorpusClass : public Corpus {};

// The first mistake fails the visible test, and the second the hidden one.
TEST_P(CorpusClass, SeesTheVisibleTestAndNotTheHiddenOne) {
  for (std::size_t i = 0; i < 3; ++i) space.write(fmt::format("class/s{}", i) / own.filename(), versions[i]);
  const Ran ran = space.judge({"grade", "p", "class", "--out", "out", "--isolation", isolation, "--json"});
  ASSERT_TRUE(ends(ran, 0));
  EXPECT_THAT(each_of(ran.json().at("results"), "verdict"), ElementsAre("AC", "WA", "WA"));
  EXPECT_THAT(ran.json().at("attention"), IsEmpty());
  EXPECT_THAT(space.read("out/report.html"), HasSubstr("CANARY"));
  EXPECT_THAT(lower(space.read("out/feedback/s1.txt")), HasSubstr("children"));
  EXPECT_TRUE(ends(space.judge({"export", "p", "--to", "student", "--out", "pack.zip"}), 0));
  EXPECT_TRUE(ends(space.run({"unzip", "-q", "pack.zip", "-d", "out/feedback/pack"}), 0));
  for (const fs::path& file : files_below(space / "out/feedback"))
    EXPECT_THAT(space.read("out/feedback" / file), AllOf(Not(HasSubstr("CANARY")), Not(HasSubstr("271828")))) << file;
}

auto under_both(const char* kinds) {
  return testing::Combine(testing::ValuesIn(words_of(kinds)), testing::Values("namespaces", "landlock"));
}
std::string name_of_run(const testing::TestParamInfo<Corpus::ParamType>& run) {
  return std::get<0>(run.param) + "_" + std::get<1>(run.param);
}

constexpr const char* own_kinds =
    "junit4 catch2 doctest unity check cmocka gtest_c notebook make tap junit_xml gradescope";
INSTANTIATE_TEST_SUITE_P(Of, Corpus, under_both("pytest unittest gtest junit"), name_of_run);
INSTANTIATE_TEST_SUITE_P(Own, Corpus,
                         testing::Combine(testing::ValuesIn(words_of(own_kinds)), testing::Values("namespaces")),
                         name_of_run);
INSTANTIATE_TEST_SUITE_P(Own, CorpusClass, under_both(own_kinds), name_of_run);

}  // namespace
}  // namespace judge
