#include "explain/sanitizer.h"

#include "base/text/unicode.h"
#include "judging/batch_run.h"
#include "judging/test_run.h"

namespace judge {
namespace {

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? "" : first_line(text.substr(at + mark.size()));
}

std::string cause_in(std::string_view report) {
  if (const std::string_view undefined = after(report, "runtime error: "); !undefined.empty())
    return std::string(undefined.substr(0, undefined.find(" 0x")));
  if (contains(report, "Assertion '__n < this->size()' failed") ||
      contains(report, "Assertion '__pos <= size()' failed"))
    return "an index is out of bounds";
  if (contains(report, "Assertion '!this->empty()' failed") || contains(report, "Assertion '!empty()' failed"))
    return "an element is taken from an empty container";
  if (const std::string_view thrown = after(report, "throwing an instance of "); !thrown.empty())
    return fmt::format("the exception {} is not caught", thrown);
  if (contains(report, "Assertion ")) return fmt::format("the assertion {}", after(report, "Assertion "));
  const std::string_view error = after(report, "ERROR: AddressSanitizer: ");
  static constexpr std::pair<std::string_view, std::string_view> causes[] = {
      {"heap-buffer-overflow", "an index is out of bounds (heap-buffer-overflow)"},
      {"stack-buffer-", "an index is out of bounds of a local array"},
      {"dynamic-stack-buffer-", "an index is out of bounds of a local array"},
      {"global-buffer-overflow", "an index is out of bounds of a global array"},
      {"heap-use-after-free", "memory is used after it was freed"},
      {"attempting double-free", "memory is freed twice"},
      {"stack-overflow", "the recursion is too deep"},
      {"SEGV", "an invalid address is used (a null or wild pointer, or an index far out of bounds)"},
      {"FPE", "division by zero"},
      {"ABRT", "abort() is called"}};
  for (const auto& [name, words] : causes) {
    if (error.starts_with(name)) return std::string(words);
  }
  return std::string(error.substr(0, error.find(" on ")));
}

}  // namespace

std::string summarise_report(std::string_view report, const std::vector<NamedFile>& files) {
  std::string cause = clipped(cause_in(report), 200);
  if (cause.empty()) return {};
  for (const std::string_view line : lines_of(report)) {
    for (const NamedFile& file : files) {
      const std::string_view rest = after(line, file.name + ":");
      const auto number = parse_number<std::size_t>(rest.substr(0, rest.find_first_not_of("0123456789")));
      const std::vector<std::string_view> code = number ? lines_of(file.content) : std::vector<std::string_view>{};
      if (number && *number >= 1 && *number <= code.size())
        return fmt::format("{}:{}: {}, in: {}", file.name, *number, cause, clipped(trim(code[*number - 1]), 100));
    }
  }
  return cause;
}

std::string sanitizer_finding(Compiler& compiler, PreparedProblem& prepared, const Recipe& recipe, const Test& like,
                              const Fd& input) {
  constexpr Bytes address_space = mebibytes(1LL << 26);  // ASan reserves terabytes that it never touches.
  if (recipe.language.sanitize.empty() || prepared.problem.checking.interactive) return {};
  const Build build = compiler.build(recipe.sanitized());
  if (!build.program) return {};
  const Duration time = prepared.time_limit() * 5 + 2s;
  const Limits limits{time, time * 2, prepared.problem.limits.memory * 3 + mebibytes(256),
                      prepared.problem.limits.output};
  const Outcome outcome =
      BatchRun{prepared.job_for(like, false), limits, address_space}(*build.program, input, output_file(limits.output));
  return outcome.ending.clean() ? "" : summarise_report(outcome.errors, recipe.layout.files);
}

}  // namespace judge
