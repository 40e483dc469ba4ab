#include "explain/hints.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

// The lines that are compiled for certain: those in no #if, where students guard what is for their own machine.
std::string unguarded(std::string_view code) {
  std::string kept;
  int depth = 0;
  for (const std::string_view line : lines_of(code)) {
    const std::string_view directive = trim(line).starts_with('#') ? trim(trim(line).substr(1)) : "";
    depth += static_cast<int>(directive.starts_with("if")) - static_cast<int>(directive.starts_with("endif"));
    kept.append(depth > 0 ? std::string(line.size(), ' ') : line).append("\n");
  }
  return kept;
}

// Whether the code calls `function` on a line that holds `argument`.
bool calls(const NamedFile& file, const Syntax& syntax, std::string_view function, std::string_view argument = "") {
  const std::string code = unguarded(code_only(file.content, syntax));
  for (std::size_t at = 0; (at = code.find(function, at)) != std::string::npos; at += function.size()) {
    const bool is_call = (at == 0 || !is_name_char(code[at - 1])) &&
                         trim(std::string_view(code).substr(at + function.size())).starts_with('(');
    if (is_call && contains(lower(first_line(std::string_view(file.content).substr(at))), argument)) return true;
  }
  return false;
}

void add_windows_hints(const Source& source, const Syntax& syntax, const Result& result, std::vector<Hint>& hints) {
  const auto any_call = [&](std::string_view function, std::string_view argument) {
    return std::ranges::any_of(source.files,
                               [&](const NamedFile& file) { return calls(file, syntax, function, argument); });
  };
  const auto refused = [&](std::string_view word) {
    return result.verdict == Verdict::CE && contains(result.message, word);
  };
  const bool ran_wrong = result.verdict != Verdict::AC && result.verdict != Verdict::CE;
  if (refused("__int64")) hints.push_back({"__int64 exists only on Windows; write long long."});
  if (refused("conio.h")) hints.push_back({"conio.h exists only on Windows; remove it, and any getch()."});
  if (refused("gets") && any_call("gets", ""))
    hints.push_back({"gets was removed from the language; use fgets or std::getline."});
  if (ran_wrong && (any_call("printf", "%i64") || any_call("scanf", "%i64")))
    hints.push_back({"%I64d works only on Windows; write %lld."});
  if (ran_wrong && any_call("freopen", "."))
    hints.push_back(
        {"freopen sends input or output to a file that the judge does not have; remove it, or put it inside #ifndef "
         "ONLINE_JUDGE."});
  if (any_call("system", "pause"))
    hints.push_back({R"(system("pause") does nothing here, as a submission cannot start other programs; remove it.)"});
}

void add_crash_hints(const FailingInput& failure, const TestResult& test, std::vector<Hint>& hints) {
  if (contains(failure.errors, "FileNotFound")) hints.push_back({"The judge has no input file; read standard input."});
  if (contains(failure.errors, "EOFError") || contains(failure.errors, "NoSuchElementException\n")) {
    hints.push_back(
        {"The program reads past the end of the input. Read only what the statement lists, and wait for no key."});
  }
  if (failure.errors.empty() && test.exit_code != 0)
    hints.push_back({"Any exit code but 0 is an error; end with return 0."});
}

// Output that starts with text from the source which asks for something, and which the answer lacks.
std::optional<std::string> prompt_in(const FailingInput& failure, const Source& source) {
  const std::string_view line = first_line(failure.got);
  const std::size_t mark = line.find_first_of(":?>");
  const std::string_view prompt = trim(line.substr(0, mark == std::string_view::npos ? mark : mark + 1));
  const std::string words = lower(prompt);
  const bool asks = std::ranges::any_of(Strings{"enter", "input", "please", "type ", "give", "how many", "number of"},
                                        [&](const std::string& word) { return contains(words, word); });
  const bool written =
      std::ranges::any_of(source.files, [&](const NamedFile& file) { return contains(file.content, prompt); });
  if (!asks || !written || contains(lower(failure.expected), words)) return std::nullopt;
  return clipped(prompt, 60);
}

}  // namespace

std::vector<Hint> classic_slips(const Source& source, const Language& language, const Result& result) {
  std::vector<Hint> hints;
  if (language.hints == "c") add_windows_hints(source, language.syntax, result, hints);
  if (!result.first_failure) return hints;
  const TestResult& test = *std::ranges::find(result.tests, result.first_failure->test, &TestResult::name);
  if (result.verdict == Verdict::RTE) add_crash_hints(*result.first_failure, test, hints);
  if (result.verdict != Verdict::WA) return hints;
  if (const auto prompt = prompt_in(*result.first_failure, source)) {
    // What a program printed on a secret test could be a piece of that test.
    hints.push_back(
        {fmt::format(R"(The output holds the prompt "{}". Print only the answer: nobody is typing the input.)",
                     *prompt),
         result.first_failure->level});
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
