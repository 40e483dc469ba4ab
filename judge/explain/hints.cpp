#include "explain/hints.h"

#include "base/text/unicode.h"
#include "explain/language_hints.h"

namespace judge {
namespace {

constexpr const char* larger_inputs_hint =
    "It passes the smaller inputs and fails only larger ones. Look at the sizes of arrays and the types of numbers, "
    "and at how the time grows.";

void add_crash_hints(const FailingInput& failure, const TestResult& test, std::vector<Hint>& hints) {
  if (contains(failure.errors, "EOFError") || contains(failure.errors, "NoSuchElementException\n")) {
    hints.push_back(
        {"The program reads past the end of the input. Read only what the statement lists, and wait for no key."});
  }
  const auto names_main = [](const Hint& hint) { return hint.kind == Hint::Kind::void_main; };
  if (failure.errors.empty() && test.exit_code != 0 && std::ranges::none_of(hints, names_main))
    hints.push_back({"Any exit code but 0 is an error; end with return 0."});
}

bool fails_only_the_largest(const Problem& problem, const Result& result) {
  constexpr std::uintmax_t clearly_larger = 10;
  if (result.tests.size() != problem.tests.size() || !problem.unit_tests.empty()) return false;
  std::uintmax_t largest_passed = 0;
  std::uintmax_t smallest_failed = UINTMAX_MAX;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(problem.tests[i].input, gone);
    if (gone || result.tests[i].name != problem.tests[i].name) return false;
    if (result.tests[i].verdict == Verdict::AC) largest_passed = std::max(largest_passed, size);
    if (result.tests[i].verdict != Verdict::AC) smallest_failed = std::min(smallest_failed, size);
  }
  return result.passed() > 1 && smallest_failed / clearly_larger > largest_passed;
}

bool asks_for_input(std::string_view text) {
  return std::ranges::any_of(Strings{"enter", "input", "please", "type ", "give", "how many", "number of"},
                             [&](const std::string& word) { return contains(lower(text), word); });
}

// Output that starts with text from the source which asks for something, and which the answer lacks.
std::optional<std::string> prompt_in(const FailingInput& failure, const Source& source) {
  const std::string_view line = first_line(failure.got);
  const std::size_t mark = line.find_first_of(":?>");
  const std::string_view prompt = trim(line.substr(0, mark == std::string_view::npos ? mark : mark + 1));
  const std::string words = lower(prompt);
  const bool written =
      std::ranges::any_of(source.files, [&](const NamedFile& file) { return contains(file.content, prompt); });
  if (!asks_for_input(prompt) || !written || contains(lower(failure.expected), words) ||
      asks_for_input(first_line(failure.expected)))
    return std::nullopt;
  return clipped(prompt, 60);
}

}  // namespace

std::vector<Hint> classic_slips(const Source& source, const Language& language, const Problem& problem,
                                const Result& result) {
  std::vector<Hint> hints = language_slips(source, language, problem, result);
  if (!result.first_failure || result.first_failure->is_unit()) return hints;
  if (fails_only_the_largest(problem, result))
    hints.push_back({.text = larger_inputs_hint, .kind = Hint::Kind::larger_inputs});
  const TestResult& test = *std::ranges::find(result.tests, result.first_failure->test, &TestResult::name);
  if (result.verdict == Verdict::RTE) add_crash_hints(*result.first_failure, test, hints);
  if (test.mismatch == Mismatch::unseen_prompt)
    hints.push_back(
        {"Nothing is printed before the input is read. If there are prompts, flush the output after each."});
  if (problem.streams.values_only && test.mismatch == Mismatch::extra)
    hints.push_back(
        {"The output has more values than the answer. Every number in it counts, so print only those that "
         "the statement asks for, and do not repeat the input."});
  if (result.verdict != Verdict::WA || problem.streams.values_only) return hints;
  if (const auto prompt = problem.streams.ignores_prompts ? std::nullopt : prompt_in(*result.first_failure, source)) {
    // What a program printed on a secret test could be a piece of that test.
    hints.push_back(
        {fmt::format(R"(The output holds the prompt "{}". Print only the answer: nobody is typing the input.)",
                     *prompt),
         result.first_failure->level, "The output holds a prompt. Print only the answer: nobody is typing the input."});
    return hints;
  }
  switch (test.mismatch) {
    case Mismatch::label:
      hints.push_back(
          {"The case label is wrong. Copy it exactly from the statement, with no sign or space added or left out."});
      break;
    case Mismatch::extra:
      hints.push_back(
          {"There is more output than the statement asks for. Send any debugging to standard error, which is not "
           "checked."});
      break;
    case Mismatch::numbered_from_zero:
      hints.push_back({"Cases are numbered from 1, but the output starts at 0."});
      break;
    case Mismatch::letter_case:
      hints.push_back({"Letter case matters here: the output differs from the answer in capitals and small letters."});
      break;
    default: break;
  }
  return hints;
}

}  // namespace judge
