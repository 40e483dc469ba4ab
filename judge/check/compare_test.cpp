#include <rapidcheck.h>

#include "check/compare.h"
#include "testing/workspace.h"

namespace judge {
namespace {

Check compared(std::string_view answer, std::string_view output, const char* flags = "") {
  return compare(Fd::in_memory(answer), Fd::in_memory(output), Rules::from(words_of(flags)));
}

TEST(Compare, TellsEachKindOfMistakeApartAndCountsTheOtherCases) {
  struct Row {
    const char* output;
    Mismatch kind;
    Cases cases;
    const char* message;
  };
  const Row rows[] = {
      {"Case #1: a \r\nCase #2:  b\r\n\nCase #3: c", Mismatch::none, {3, 3}, ""},
      {"Case #1: a\nCase #2: x\nCase #3: c\n", Mismatch::value, {3, 2, 2}, "Case #2: expected b, got x"},
      {"Case #1: A\nCase #2: b\nCase #3: c\n", Mismatch::letter_case, {3, 2, 1}, "Case #1: expected a, got A"},
      {"Case #1: a\nCase #3: c\n", Mismatch::missing, {3, 2, 2}, "Case #2: missing from the output"},
      {"Case #1: a\ndebug\nCase #2: b\nCase #3: c\n", Mismatch::extra, {3, 2, 1}, R"(Case #1: extra output "debug")"},
      {"Case #1: a\nCase #2: b\nCase #3: c\nCase #4: d\n",
       Mismatch::extra,
       {3, 2, 3},
       R"(Case #3: extra output "Case #4: d")"},
      {"Case 1: a\nCase 2: b\nCase 3: c\n",
       Mismatch::label,
       {3, 0, 1},
       R"(Case #1: wrong label: expected "Case #1:", got "Case 1:")"},
      {"Case #0: a\nCase #1: b\nCase #2: c\n",
       Mismatch::numbered_from_zero,
       {3, 0, 1},
       R"(Case #1: wrong label: expected "Case #1:", got "Case #0:")"},
      {"", Mismatch::no_output, {3, 0, 1}, "Case #1: missing: there is no output"}};
  for (const Row& row : rows) {
    const Check check = compared("Case #1: a\nCase #2: b\nCase #3: c\n", row.output, "case_sensitive");
    EXPECT_EQ(check.mismatch, row.kind) << row.output;
    EXPECT_EQ(check.cases, row.cases) << row.output;
    EXPECT_EQ(check.message, row.message);
  }
}

TEST(Compare, ReadsOtherLabelsAndAnswersOfSeveralLines) {
  EXPECT_EQ(compared("Scenario #1:\n1\n2\n\nScenario #2:\n3\n", "Scenario #1:\n1\n\nScenario #2:\n3\n").cases,
            (Cases{2, 1, 1}));
  EXPECT_EQ(compared("YES 1\nYES 2\n", "YES 1\nYES 2\n").cases, std::nullopt);
  EXPECT_EQ(compared("1\n2\n3\n", "1\n2\n4\n").message, "Line 3: expected 3, got 4");
}

TEST(Compare, FollowsTheDefaultValidatorsFlags) {
  const std::tuple<const char*, const char*, const char*, bool> rows[] = {
      {"Yes", "yES", "", true},
      {"1.0", "1", "", false},
      {"a b\n", "a  b\n", "space_change_sensitive", false},
      {"100", "1.004e2", "float_absolute_tolerance 0.5", true},
      {"100", "101", "float_absolute_tolerance 0.5", false},
      {"100", "140", "float_relative_tolerance 0.5", true},
      {"0", "0.1", "float_relative_tolerance 0.5", false},
      {"1", "nan", "float_tolerance 1e300", false},
      {"1e308", "inf", "float_tolerance 1e300", false},
      {"16", "0x10", "float_tolerance 1", false},
      {"Case # 500 : 2.5", "Case # 501 : 2.5", "float_tolerance 1e-2", false},
      {"Case # 500 : 2.5", "Case # 500 : 2.501", "float_tolerance 1e-2", true},
      {"Results\nTest 500 : 2.5", "Results\nTest 501 : 2.5", "float_tolerance 1e-2", false},
      {"Case 1: 2\nCase 500 : 2", "Case 1: 2\nCase 501 : 2", "float_tolerance 1e-2", false},
      {"Area 500", "Area 501", "float_tolerance 1e-2", true},
      {"Case 1 5", "Case 1.1 5", "float_tolerance 0.5", false}};
  for (const auto& [answer, output, flags, passes] : rows) {
    EXPECT_EQ(compared(answer, output, flags).verdict == Verdict::AC, passes) << output << " with " << flags;
  }
  EXPECT_THAT(refusal_of([] { Rules::from({"case_sensitve"}); }), HasSubstr("did you mean"));
}

TEST(Compare, SeesADifferenceDeepInALongToken) {
  const std::string token(200'000, '7');
  EXPECT_EQ(compared(token + "\n", " " + token).verdict, Verdict::AC);
  EXPECT_EQ(compared(token + "1", token + "2").verdict, Verdict::WA);
  EXPECT_EQ(compared(token, token.substr(0, 1 << 15) + " " + token.substr(1 << 15)).verdict, Verdict::WA);
}

TEST(Compare, AcceptsExactlyWhatANaiveComparisonOfTokensAccepts) {
  const auto piece =
      rc::gen::element<std::string>("Case #1:", "Case #2:", "Case #3:", "case", " ", "\n", "\r\n", "a", "A", "1");
  EXPECT_TRUE(rc::check([&] {
    Strings pieces = *rc::gen::container<Strings>(piece);
    pieces.insert(pieces.begin(), {"Case #1:", " "});
    const std::string answer = join(pieces, "");
    for (int edit = 0; edit < 20; ++edit) {
      Strings edited = pieces;
      edited[*rc::gen::inRange<std::size_t>(0, edited.size())] = *piece;
      const std::string output = join(edited, "");
      RC_ASSERT((compared(answer, output).verdict == Verdict::AC) ==
                (words_of(lower(answer)) == words_of(lower(output))));
    }
  }));
}

}  // namespace
}  // namespace judge
