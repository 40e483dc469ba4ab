#include "explain/exceptions.h"

#include <regex>

#include "judging/instrumented_run.h"

namespace judge {
namespace {

constexpr std::size_t longest_trace_line = 400;

const Strings standard_exceptions = words_of(
    "AssertionError AttributeError EOFError FileNotFoundError ImportError IndexError KeyError MemoryError "
    "ModuleNotFoundError NameError NotImplementedError OSError OverflowError PermissionError RecursionError "
    "RuntimeError "
    "StopIteration SyntaxError SystemExit TypeError UnboundLocalError UnicodeDecodeError ValueError ZeroDivisionError "
    "RangeError ReferenceError ArithmeticException ArrayIndexOutOfBoundsException ClassCastException "
    "ConcurrentModificationException EmptyStackException ExceptionInInitializerError FileNotFoundException "
    "IllegalArgumentException IllegalFormatConversionException IllegalStateException IndexOutOfBoundsException "
    "InputMismatchException NegativeArraySizeException NoSuchElementException NoSuchFileException NullPointerException "
    "NumberFormatException OutOfMemoryError StackOverflowError StringIndexOutOfBoundsException "
    "UnsupportedOperationException bad_alloc bad_array_new_length bad_function_call bad_optional_access "
    "invalid_argument length_error logic_error out_of_range runtime_error");

struct Trace {
  std::string type;
  std::optional<SourceLine> line;
};

// Python prints the innermost call last, and then the type.
Trace python_trace(std::string_view text, const std::vector<NamedFile>& files) {
  static const std::regex call(R"re(^  File "(.+)", line (\d+))re");
  Trace trace;
  for (const std::string_view whole : lines_of(text)) {
    const std::string line(whole.substr(0, longest_trace_line));
    if (std::smatch match; std::regex_search(line, match, call)) {
      if (auto own = SourceLine::at(match.str(1), match.str(2), files)) trace.line = std::move(own);
      trace.type.clear();
    } else if (trace.type.empty() && !line.empty() && is_name_char(line.front())) {
      trace.type = line.substr(0, line.find(':'));
    }
  }
  return trace;
}

// Java and Node print the type, and then the innermost call first.
Trace at_trace(std::string_view text, const std::vector<NamedFile>& files) {
  static const std::regex head(R"re(^(?:Exception in thread "[^"]*" |Caused by: )([\w.$]+)|^(\w*Error)\b)re");
  static const std::regex call(R"re(^\s+at .*?([^\s(/]+\.\w+):(\d+))re");
  Trace trace;
  for (const std::string_view whole : lines_of(text)) {
    const std::string line(whole.substr(0, longest_trace_line));
    std::smatch match;
    if (std::regex_search(line, match, head)) trace = {match.str(1) + match.str(2)};
    if (!trace.line && !contains(line, "java.base/") && std::regex_search(line, match, call))
      trace.line = SourceLine::at(match.str(1), match.str(2), files);
  }
  return trace;
}

}  // namespace

std::string uncaught(std::string_view type, const std::vector<NamedFile>& files) {
  const std::string_view name = type.substr(type.find_last_of(".:$") + 1);
  const auto writes_it = [&](const NamedFile& file) { return !name.empty() && has(tokens_of(file.content, {}), name); };
  if (!has(standard_exceptions, name) && std::ranges::none_of(files, writes_it)) return "an exception is not caught";
  return fmt::format("the exception {}{} is not caught", type == "std::" + std::string(name) ? "std::" : "", name);
}

std::optional<Hint> exception_hint(std::string_view errors, const std::vector<NamedFile>& files) {
  const std::size_t python = errors.rfind("Traceback (most recent call last):");
  const Trace trace =
      python != std::string_view::npos ? python_trace(errors.substr(python), files) : at_trace(errors, files);
  if (trace.type.empty()) return std::nullopt;
  std::string cause = uncaught(trace.type, files);
  if (contains(cause, "RecursionError") || contains(cause, "StackOverflowError"))
    cause += " (the recursion is too deep)";
  return Hint{trace.line ? fmt::format("{}: {}, in: {}", trace.line->place.text(), cause, trace.line->code) : cause,
              Feedback::verdict,
              "",
              Hint::Kind::crash,
              trace.line ? trace.line->place : CodePlace{},
              cause};
}

}  // namespace judge
