#include "explain/sanitizer.h"

#include "base/text/unicode.h"
#include "explain/exceptions.h"
#include "judging/instrumented_run.h"

namespace judge {
namespace {

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : first_line(text.substr(at + mark.size()));
}

// In our own words alone: a program can write what it likes in a report, a secret input included.
std::string kind_in(std::string_view report, const std::vector<NamedFile>& files) {
  static constexpr std::pair<std::string_view, std::string_view> kinds[] = {
      {"runtime error: signed integer overflow", "signed integer overflow: a number is too large for its type"},
      {"runtime error: negation of", "signed integer overflow: a number is too large for its type"},
      {"runtime error: division by zero", "division by zero"},
      {"runtime error: index ", "an index is out of bounds"},
      {"runtime error: shift exponent", "a shift is by too many bits, or by a negative number"},
      {"runtime error: left shift of", "a left shift overflows"},
      {"runtime error: execution reached the end", "a function ends without returning its value"},
      {"runtime error: variable length array", "an array's length is not positive"},
      {"null pointer", "a null pointer is used"},
      {"runtime error: load of value", "a variable is read before it is given a value"},
      {"runtime error: ", "it does something that the language leaves undefined"},
      {"Assertion '__n < this->size()' failed", "an index is out of bounds"},
      {"Assertion '__pos <= size()' failed", "an index is out of bounds"},
      {"Assertion '!this->empty()' failed", "an element is taken from an empty container"},
      {"Assertion '!empty()' failed", "an element is taken from an empty container"},
      {"Assertion ", "an assertion fails"},
      {"AddressSanitizer: heap-buffer-overflow", "an index is out of bounds (heap-buffer-overflow)"},
      {"stack-buffer-", "an index is out of bounds of a local array"},
      {"AddressSanitizer: global-buffer-overflow", "an index is out of bounds of a global array"},
      {"AddressSanitizer: heap-use-after-free", "memory is used after it was freed"},
      {"AddressSanitizer: stack-use-after", "a local variable is used after its function or block has ended"},
      {"AddressSanitizer: attempting double-free", "memory is freed twice"},
      {"AddressSanitizer: alloc-dealloc-mismatch", "memory is freed in the wrong way, such as delete for new[]"},
      {"AddressSanitizer: stack-overflow", "the recursion is too deep"},
      {"AddressSanitizer: SEGV", "an invalid address is used (a null or wild pointer, or an index far out of bounds)"},
      {"AddressSanitizer: FPE", "division by zero"},
      {"AddressSanitizer: ABRT", "abort() is called"},
      {"ERROR: AddressSanitizer: ", "memory is used in a way that is not allowed"}};
  if (const std::string_view thrown = after(report, "throwing an instance of '"); !thrown.empty())
    return uncaught(thrown.substr(0, thrown.find('\'')), files);
  for (const auto& [mark, words] : kinds) {
    if (contains(report, mark)) return std::string(words);
  }
  return {};
}

// With the values, where it has some.
std::string detail_in(std::string_view report) {
  if (const std::string_view undefined = after(report, "runtime error: "); !undefined.empty())
    return std::string(undefined.substr(0, undefined.find(" 0x")));
  const std::string_view assertion = after(report, "Assertion `");
  return assertion.empty() ? "" : fmt::format("the assertion `{}", assertion);
}

std::optional<SourceLine> first_own_line(std::string_view report, const std::vector<NamedFile>& files) {
  for (const std::string_view line : lines_of(report)) {
    for (const NamedFile& file : files) {
      const std::string name = file.name + ":";
      const std::string_view rest = line.starts_with(name) ? line.substr(name.size()) : after(line, "/" + name);
      if (auto own = SourceLine::at(file.name, rest.empty() ? after(line, " " + name) : rest, files)) return own;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hint> sanitizer_hint(std::string_view report, const std::vector<NamedFile>& files, Feedback level) {
  const std::string kind = kind_in(report, files);
  if (kind.empty()) return std::nullopt;
  const std::optional<SourceLine> line = first_own_line(report, files);
  const auto placed = [&](const std::string& cause) {
    return line ? fmt::format("{}: {}, in: {}", line->place.text(), cause, line->code) : cause;
  };
  const std::string detail = clipped(detail_in(report), 200);
  Hint hint = detail.empty() ? Hint{placed(kind)} : Hint{placed(detail), level, placed(kind)};
  hint.kind = Hint::Kind::crash;
  hint.cause = kind;
  if (line) hint.place = line->place;
  return hint;
}

}  // namespace judge
