#include "exchange/validator_source.h"
#include "grammar/generate/generator.h"
#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "testing/workspace.h"

namespace judge {
namespace {

struct Feature {
  std::string name;
  std::string grammar;
  Strings valid;
  Strings invalid;
};

class GrammarFeature : public testing::TestWithParam<Feature> {};

TEST_P(GrammarFeature, IsReadGeneratedShrunkAndExportedAlike) {
  const Grammar grammar = Grammar::read(Yaml::parse(GetParam().grammar, "judge.yaml"));
  const Workspace space;
  space.write(validator_source(grammar));
  ASSERT_TRUE(ends(space.run({"g++", "-std=c++17", "validate.cpp", "-o", "validate"}), 0));
  const auto expect = [&](const std::string& input, bool is_valid) {
    space.write("input", input);
    EXPECT_EQ(!read_input(grammar, input).violation, is_valid) << input;
    EXPECT_EQ(space.run({"sh", "-c", "./validate <input"}).exit_code, is_valid ? 42 : 43) << input;
  };
  for (const std::string& input : GetParam().valid) expect(input, true);
  for (const std::string& input : GetParam().invalid) expect(input, false);
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const std::string input = generate_input(grammar, {.sizes = seed % 2 == 0 ? Fill::high : Fill::random}, seed);
    expect(input, true);
    Effort effort(3000);
    const std::string least =
        shrink(
            grammar, input, std::nullopt, [](const std::string& /*input*/) { return true; }, effort)
            .input;
    expect(least, true);
    EXPECT_LT(least.size(), 40U) << least;
  }
}

TEST(LongNumbers, AreDrawnAtTheirBounds) {
  const Grammar grammar = Grammar::read(Yaml::parse("{lines: [x], where: {x: -10^20..10^21}}", "judge.yaml"));
  EXPECT_EQ(generate_input(grammar, {.values = Fill::low}, 1), "-100000000000000000000\n");
  EXPECT_EQ(generate_input(grammar, {.values = Fill::high}, 1), "1000000000000000000000\n");
}

INSTANTIATE_TEST_SUITE_P(
    Each, GrammarFeature,
    testing::Values(
        Feature{
            "Aggregates",
            R"yaml({lines: [n, "a[n]", k s], where: {n: 1..50, a: 1..99, k: "min(a)..max(a)", s: "0..sum(a)"}, also: ["max(a) - min(a) < 99"]})yaml",
            {"2\n3 5\n5 8\n"},
            {"2\n3 5\n6 8\n", "2\n3 5\n2 8\n", "2\n3 5\n5 9\n"}},
        Feature{
            "Cells",
            R"yaml({lines: [h w, {repeat: h, line: row}], where: {h: 1..30, w: 1..30, row: {chars: ".#S", length: w}},
                    also: ["count(row, 'S') == 1", "connected(row, '.S')"]})yaml",
            {"2 2\nS.\n#.\n"},
            {"2 2\nS#\n#.\n", "2 2\nS.\nS.\n", "1 1\n.\n"}},
        Feature{"OneText",
                R"yaml({lines: [s], where: {s: {chars: ab, length: 1..99}}, also: ["count(s, 'b') == 2"]})yaml",
                {"bab\n"},
                {"ba\n"}},
        Feature{"LongNumbers",
                "{lines: [x], where: {x: -2^70..10^30-1}}",
                {"0\n", "-1180591620717411303424\n", "999999999999999999999999999999\n"},
                {"-1180591620717411303425\n", "1000000000000000000000000000000\n", "01\n", "-0\n", "1-1\n", "-\n"}},
        Feature{
            "Patterns",
            R"yaml({lines: [t w], where: {t: {pattern: '([01]\d|2[0-3]):[0-5]\d'}, w: {pattern: "(ab)+c?", length: 2..500}}})yaml",
            {"23:59 ababc\n"},
            {"24:00 ab\n", "1:00 ab\n", "10:00 aba\n"}},
        Feature{"Separators",
                R"yaml({lines: ["n a[n, ','] z"], where: {n: 1..40, a: -9..9, z: 0..1}})yaml",
                {"2 1,-2 0\n"},
                {"2 1 2 0\n", "1,1 0\n", "1 1,0\n"}},
        Feature{"AnyDecimals",
                "{lines: [x], where: {x: {real: -1..1, decimals: any}}}",
                {"0.1234567890123456789012345\n", "1.000000000\n", "-0.00000001\n"},
                {"1.000000001\n", "-1.0000001\n", "0.\n"}},
        Feature{"Subsets",
                R"yaml({lines: [n, "a[n]", "q[3]", "s[2]", "t[2]"], also: ["subset(q, a)", "subset(t, s)"],
                    where: {n: 1..50, a: 1..10^9, q: 1..10^9, s: {chars: a-z, length: 1..9}, t: {chars: a-z, length: 1..9}}})yaml",
                {"2\n5 7\n7 7 5\nab c\nc c\n"},
                {"2\n5 7\n7 6 5\nab c\nc c\n", "2\n5 7\n7 7 5\nab c\nc a\n"}}),
    [](const auto& feature) { return feature.param.name; });

}  // namespace
}  // namespace judge
