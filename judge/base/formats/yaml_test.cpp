#include "base/formats/yaml.h"
#include "base/formats/yaml_writer.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Yaml, AnErrorGivesThePlaceAndTheCure) {
  const auto refusal = [](const std::string& text) {
    return refusal_of([&] { Yaml::parse(text, "a.yaml").allow_only({"weight", "line"}); });
  };
  EXPECT_EQ(refusal("line: 1\nwieght: 2\n"),
            "a.yaml:2: unknown key \"wieght\"; did you mean \"weight\"?\n    wieght: 2\n    ^");
  EXPECT_EQ(refusal("line: 1\nline: 2\n"), "a.yaml:2: \"line\" is given twice; keep one\n    line: 2\n    ^");
  EXPECT_THAT(refusal("weight: {line: row[m]}\n"), AllOf(StartsWith("a.yaml:1:"), HasSubstr("block style")));
  EXPECT_THAT(refusal("{line: 1},\n"), StartsWith("a.yaml:1: not valid YAML"));
  EXPECT_THAT(refusal("{weight: 0,5}\n"), HasSubstr("decimal point"));
  EXPECT_THAT(refusal("line: 1\n---\nline: 2\n"), HasSubstr("second document"));
}

TEST(Yaml, RefusesAliasesThatExpandWithoutBound) {
  std::string text = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(refusal_of([&] { Yaml::parse(text, "a.yaml"); }), HasSubstr("aliases expand"));
}

TEST(Yaml, AScalarReadsBackAsWritten) {
  for (const std::string text : {"plain", "no", "a: b", "007", "\"'\\", "two\nlines", "#"}) {
    EXPECT_EQ(Yaml::parse(YamlOut().set("key", text).text(), "a.yaml")["key"].text(), text);
  }
}

TEST(Yaml, AMistakeShowsItsLineWithACaret) {
  EXPECT_EQ(refusal_of([] {
              Yaml::parse("name: a\nlimits: {time: 1, memroy: 2}\n", "p.yaml")["limits"].allow_only({"time", "memory"});
            }),
            "p.yaml:2: unknown key \"memroy\"; did you mean \"memory\"?\n"
            "    limits: {time: 1, memroy: 2}\n"
            "                      ^");
}

}  // namespace
}  // namespace judge
