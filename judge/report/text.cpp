#include "report/text.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr std::size_t most_lines = 12;
constexpr std::size_t widest_column = 36;
constexpr std::size_t most_tests_listed = 30;

Strings excerpt_lines(std::string_view text, std::size_t width) {
  const std::vector<std::string_view> all = lines_of(text);
  Strings lines;
  for (std::size_t i = 0; i < std::min(all.size(), most_lines); ++i)
    lines.push_back(clipped(printable_line(all[i].substr(0, all[i].find_last_not_of('\r') + 1)), width));
  if (all.size() > most_lines) lines.emplace_back("...");
  if (lines.empty()) lines.emplace_back("(nothing)");
  return lines;
}

std::string transcript_text(const Strings& transcript) {
  std::string text;
  for (std::size_t i = 0; i < transcript.size(); ++i) {
    if (i % 2 == 0) text += transcript[i];
    for (const std::string_view line : lines_of(i % 2 == 0 ? std::string_view() : transcript[i]))
      text += fmt::format("[{}]\n", trim(line));
  }
  return text;
}

Strings test_row(const TestResult& test, const Result& result, const Palette& palette) {
  Strings row{printable_line(test.name), palette.code(test.verdict)};
  if (test.wall == Duration{}) return row;  // Its figures are withheld.
  append(row,
         {to_string(test.cpu) +
              palette.faint(" / " + to_string(result.allowance.cpu_limit(test.time_limit.value_or(result.time_limit)))),
          to_string(test.memory) + palette.faint(" / " + to_string(result.memory_limit + result.allowance.memory)),
          test.verdict == Verdict::AC ? "" : cases_line(test), test.reused ? palette.faint("reused") : ""});
  return row;
}

std::string tests_text(const Result& result, const Palette& palette) {
  std::vector<Strings> rows;
  const bool many = result.tests.size() > most_tests_listed;
  const auto slowest = std::ranges::max_element(result.tests, {}, &TestResult::cpu);
  for (const TestResult& test : result.tests) {
    if (!many || &test == &*slowest || (test.verdict != Verdict::AC && rows.size() < most_tests_listed))
      rows.push_back(test_row(test, result, palette));
  }
  std::string text = table(rows, "llrrl");
  if (many)
    text +=
        "  " + palette.faint(fmt::format("and {} more, which --json lists", result.tests.size() - rows.size())) + "\n";
  rows.clear();
  for (const GroupResult& group : result.groups) {
    if (!group.name.empty())
      rows.push_back(
          {"group " + printable_line(group.title()) + ": " + palette.code(group.verdict), points_line(group)});
  }
  return rows.empty() ? text : text + "\n" + table(rows, "lr");
}

}  // namespace

std::string points_line(const GroupResult& group) {
  return decimal(group.points) + (group.most ? " / " + decimal(*group.most) : "");
}

const std::string& fullest_message(const Result& result) {
  return result.secret_message.empty() || result.verdict == Verdict::JE ? result.message : result.secret_message;
}

std::string deduction_line(const Deduction& deduction) {
  if (!deduction.is_certain) return deduction.reason + " (no cost, as the name may be the program's own)";
  return fmt::format("{} (costs {}% of the points)", deduction.reason, decimal(100 * deduction.cost));
}

std::string outcome_line(const Result& result) {
  const std::string skipped =
      result.skipped == 0 ? ""
                          : fmt::format("; {} not run, as {} could change nothing",
                                        counted(result.skipped, "more test"), result.skipped == 1 ? "it" : "they");
  if (result.points) return decimal(*result.points) + " points in the problem's scale" + skipped;
  return result.tests.empty()
             ? ""
             : fmt::format("{} of {} passed{}", result.passed(), counted(result.tests.size(), "test"), skipped);
}

std::string limits_line(const Result& result) {
  const Allowance& extra = result.allowance;
  std::string line = fmt::format("Limits: {} and {}", to_string(result.time_limit), to_string(result.memory_limit));
  if (extra.time_factor != 1) line += fmt::format(", with {} times the time", decimal(extra.time_factor));
  if (extra.time > Duration{} || extra.memory > Bytes{})
    line += fmt::format(", plus {} and {}", to_string(extra.time), to_string(extra.memory));
  return extra.any() ? line + " for " + result.language : line;
}

std::string cases_line(const TestResult& test) {
  return test.cases && test.verdict == Verdict::WA
             ? fmt::format("{} of {} right", test.cases->passed,
                           counted(static_cast<std::size_t>(test.cases->total), "case"))
             : "";
}

std::string failing_input_title(const FailingInput& failing) {
  return failing.test.empty() ? "Smallest failing input found" : "Test " + failing.test;
}

const FailingInput* best_failing_input(const Result& result) {
  if (result.counterexample) return &*result.counterexample;
  return result.first_failure && !result.first_failure->is_unit() ? &*result.first_failure : nullptr;
}

std::string failing_input_text(const FailingInput& failing, const Palette& palette) {
  const Strings columns[] = {excerpt_lines(failing.input, widest_column),
                             excerpt_lines(failing.expected, widest_column), excerpt_lines(failing.got, widest_column)};
  std::string text = palette.bold(failing_input_title(failing) + ":") + "\n";
  std::vector<Strings> rows{{palette.faint("input"), "|", palette.faint("expected"), "|", palette.faint("got")}};
  for (std::size_t i = 0; i < std::max({columns[0].size(), columns[1].size(), columns[2].size()}); ++i) {
    const auto cell = [&](std::size_t column) { return i < columns[column].size() ? columns[column][i] : ""; };
    rows.push_back({cell(0), "|", cell(1), "|", cell(1) == cell(2) ? cell(2) : palette.bad(cell(2))});
  }
  text += table(rows, "l");
  // A counterexample is there to be copied, so it is never left cut short.
  if (failing.test.empty() && failing.level < Feedback::full && join(columns[0], "\n") + "\n" != failing.input)
    text += "The whole input:\n" + indented(failing.input, "  ");
  if (!failing.transcript.empty())
    text += "The run, with what was typed in [brackets]:\n" + indented(transcript_text(failing.transcript), "  ");
  if (!trim(failing.errors).empty())
    text += "Standard error:\n" + indented(join(excerpt_lines(trim(failing.errors), 160), "\n"), "  ");
  return text;
}

std::string result_text(const Result& result, const Palette& palette) {
  const std::string outcome = outcome_line(result);
  std::string text = fmt::format("{}: {} {}{}{}\n", palette.bold(result.submission), palette.code(result.verdict),
                                 palette.as(result.verdict, "(" + lower(words_for(result.verdict)) + ")"),
                                 outcome.empty() ? "" : ", ", outcome);
  text += tests_text(result, palette);
  if (result.allowance.any() && !result.tests.empty()) text += "  " + palette.faint(limits_line(result)) + "\n";
  text += indented(fullest_message(result), "  ");
  const std::optional<FailingInput>& failure = result.first_failure;
  if (failure && result.verdict != Verdict::JE)
    text += fmt::format("\n{}: {}\n", printable_line(failure->test), printable(failure->message));
  if (failure && failure->is_unit() && !trim(failure->errors).empty())
    text += "It printed:\n" + indented(join(excerpt_lines(trim(failure->errors), 160), "\n"), "  ");
  for (const TestResult& test : result.tests) {
    if (test.is_visible && !test.message.empty() && !(failure && failure->test == test.name))
      text += fmt::format("\n{}: {}\n", printable_line(test.name), printable(test.message));
  }
  // The start of a long test seldom holds the case that is wrong.
  const FailingInput* failing = best_failing_input(result);
  const bool telling =
      failing != nullptr && (result.counterexample || !failing->input.ends_with("...") || !failing->errors.empty());
  if (telling && result.verdict != Verdict::JE) text += "\n" + failing_input_text(*failing, palette);
  for (const Deduction& deduction : result.deductions) text += "\n" + palette.bad(deduction_line(deduction)) + "\n";
  if (!result.hints.empty()) text += "\n";
  for (const Hint& hint : result.hints) text += palette.doubtful("Hint: ") + printable_line(hint.text) + "\n";
  return text;
}

}  // namespace judge
