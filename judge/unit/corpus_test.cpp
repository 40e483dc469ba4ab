#include "testing/workspace.h"

namespace judge {
namespace {

class Corpus : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  Corpus() { space.copy("testdata/suites/" + framework, "p"); }

  [[nodiscard]] Strings passed_plainly(const NamedFile& solution) const {
    fs::remove_all(space / "plain");
    fs::copy(space / "p/unit", space / "plain", fs::copy_options::recursive);
    space.write("plain/" + solution.name, solution.content);
    const bool has_pytest = ends(space.run({"python3", "-c", "import pytest"}), 0);
    const Ran ran = space.run({"env", "-C", "plain", has_pytest ? "python3" : "/usr/bin/python3",
                               in_source("testdata/suites/plain.py"), framework});
    EXPECT_TRUE(ends(ran, 0));
    return words_of(ran.out);
  }

  const std::string framework = std::get<0>(GetParam());
  Workspace space;
};

TEST_P(Corpus, TheJudgePassesWhatThePlainFrameworkDoes) {
  const fs::path own = entries_of(space / "p/submissions/accepted").front();
  const std::string right = read_file(own);
  Strings versions{right};
  for (const Json& mistake : Json::parse(space.read("p/mistakes.json")))
    versions.push_back(replace_all(right, mistake[0].get<std::string>(), mistake[1].get<std::string>()));

  Strings counted;
  for (const std::string& version : versions) {
    const Strings plain = passed_plainly({own.filename(), version});
    if (version == right) counted = plain;
    EXPECT_EQ(plain.size() < counted.size(), version != right) << version;
    const Json result = space.submit("p", own.filename(), version, {"--isolation", std::get<1>(GetParam())});
    Strings listed;
    Strings passed;
    for (const Json& test : result.at("tests")) {
      listed.push_back(test.at("name").get<std::string>().substr(std::string_view("unit/").size()));
      if (test.at("verdict") == "AC") passed.push_back(listed.back());
    }
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(counted)) << result.dump(1);
    EXPECT_THAT(passed, testing::UnorderedElementsAreArray(plain)) << version;
  }
  EXPECT_GE(counted.size(), 10);
  EXPECT_TRUE(ends(space.judge({"export", "p", "--to", "student", "--out", "pack.zip"}), 0));
}

INSTANTIATE_TEST_SUITE_P(Of, Corpus,
                         testing::Combine(testing::Values("pytest", "unittest", "gtest", "junit"),
                                          testing::Values("namespaces", "landlock")),
                         [](const auto& run) { return std::get<0>(run.param) + "_" + std::get<1>(run.param); });

}  // namespace
}  // namespace judge
