#include "check/testlib.h"

#include <cmath>

#include "base/text/strings.h"

namespace judge {
namespace {

constexpr int points_exit_code = 7;
constexpr int testsys_base_code = 50;  // Added to the exit code of _pc when TESTSYS is defined.

// What follows the first `heading`, unless a rejection comes before it: that may quote the submission's output.
std::optional<std::string_view> text_after(std::string_view heading, std::string_view errors) {
  const std::size_t at = errors.find(heading);
  if (at == std::string_view::npos) return std::nullopt;
  for (const std::string_view line : lines_of(errors.substr(0, at))) {
    for (const char* rejection : {"wrong answer ", "wrong output format ", "unexpected eof ", "FAIL "}) {
      if (line.starts_with(rejection)) return std::nullopt;
    }
  }
  return first_line(errors.substr(at + heading.size()));
}

std::optional<int> percent_in(const Outcome& outcome) {
  const std::string_view rest = text_after("partially correct (", outcome.errors).value_or("");
  const std::optional<int> percent = parse_number<std::uint16_t>(rest.substr(0, rest.find(')')));
  const auto exits_from = [&](int base) { return percent && outcome.ending.exited_with((base + *percent) % 256); };
  return exits_from(0) || exits_from(testsys_base_code) ? percent : std::nullopt;
}

// The number on the last line that reads "points 2.5 ...".
std::optional<double> points_in(std::string_view errors) {
  std::optional<double> points;
  for (const std::string_view line : lines_of(errors)) {
    const Strings words = words_of(line);
    if (words.size() > 1 && words[0] == "points") points = parse_number<double>(words[1]);
  }
  return points;
}

Check scoreless(const std::string& why) { return {.verdict = Verdict::JE, .message = why}; }

}  // namespace

bool gives_testlib_score(const Outcome& outcome) {
  return percent_in(outcome) || outcome.ending.exited_with(points_exit_code);
}

Check testlib_score(const Outcome& outcome, bool counts_points, double whole) {
  const std::optional<int> percent = percent_in(outcome);
  std::optional<double> amount = percent ? *percent / 100.0 : points_in(outcome.errors);
  if (amount && !percent && *amount > 0) *amount = whole > 0 ? *amount / whole : 1;  // A sample may be worth nothing.
  if (amount > 1 && !percent && whole != 1) return scoreless("gave more than the test's " + decimal(whole) + " points");
  if (!amount || !std::isfinite(*amount) || *amount < 0) return scoreless("gave points, but no number of them");
  if (*amount == 0) return {.verdict = Verdict::WA};
  if (counts_points && !percent) return {.score = amount};
  if (*amount > 1) {
    return scoreless(percent ? "gave more than the whole test; _pc takes a percentage, from 0 to 100"
                             : R"(gave more than the whole test; give quitp a share from 0 to 1, or make the problem )"
                               R"("type: scoring")");
  }
  if (*amount == 1) return {};
  return {.verdict = counts_points ? Verdict::AC : Verdict::WA, .score_multiplier = amount};
}

}  // namespace judge
