#include "gradebook/mistakes.h"

#include "base/text/unicode.h"

namespace judge {

std::optional<Mistake> Mistake::of(const Result& result) {
  if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) return std::nullopt;
  if (result.verdict == Verdict::CE) return Mistake{result.problem, Kind::compile_error};
  const auto crash = std::ranges::find_if(result.hints, [](const Hint& hint) { return !hint.cause.empty(); });
  if (result.verdict == Verdict::RTE && crash != result.hints.end())
    return Mistake{result.problem, Kind::crash, crash->cause};
  if (result.counterexample) return Mistake{result.problem, Kind::failing_input, result.counterexample->input};
  Strings tests;
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::AC) tests.push_back(fmt::format("{} on {}", code_of(test.verdict), test.name));
  }
  return Mistake{result.problem, Kind::failed_tests, join(tests, ", ")};
}

std::string Mistake::title() const {
  constexpr std::size_t longest = 120;
  std::string shown = clipped(replace_all(trim(what), "\n", " ⏎ "), longest);
  switch (kind) {
    case Kind::compile_error: return "it does not compile";
    case Kind::crash: return "a crash: " + shown;
    case Kind::failing_input: return "it fails on the input " + shown;
    case Kind::failed_tests: break;
  }
  return shown;
}

}  // namespace judge
