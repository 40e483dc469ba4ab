#include "verify/verify.h"

#include "base/text/unicode.h"
#include "judging/test_run.h"
#include "testgen/agreement.h"
#include "testgen/generate.h"
#include "testgen/manifest.h"

namespace judge {
namespace {

template <typename Step>
bool guarded(Verification& verification, const std::string& check, Step step) {
  if (!has(verification.list.checks, check)) verification.list.checks.push_back(check);
  try {
    step();
    return true;
  } catch (const InputError& error) {
    verification.list.findings.push_back(Finding{Finding::Severity::unusable, check, error.diagnostic});
  } catch (const Fault& fault) {
    verification.list.findings.push_back({Finding::Severity::fault, check, fault.diagnostic});
  } catch (const std::runtime_error& error) {
    verification.list.findings.push_back({Finding::Severity::fault, check, {nowhere, error.what()}});
  }
  return false;
}

void verify_spec(const Problem& problem, Verification& verification) {
  for (const auto* notes : {&problem.remarks.departures, &problem.remarks.unsupported}) {
    for (const Diagnostic& note : *notes)
      verification.list.findings.push_back({Finding::Severity::warning, "spec", note});
  }
  if (problem.statement.empty())
    verification.warn("spec", problem.folder, "there is no statement; add statement/problem.en.md");
  require_test_data(problem);
  for (const Test& test : problem.tests) verification.tests.push_back(test.name);
}

void verify_oracle(PreparedProblem& prepared, const Oracle& oracle, Verification& verification) {
  Agreement agreement(prepared);
  for (const Test& test : prepared.problem.tests) {
    if (const auto finding = agreement.of_oracle(open_data(test.input).content(), test))
      return verification.list.findings.push_back(*finding);
  }
  if (agreement.oracle_cases() == 0)
    verification.warn("oracle", oracle.source,
                      "no case of any test is within the oracle's bounds, so it proves nothing; add small tests");
}

std::string solutions_table(const Verification& verification, const Palette& palette) {
  constexpr std::size_t widest_strip = 60;
  std::vector<Strings> rows;
  for (const Result& result : verification.results) {
    std::string strip;
    auto next = result.tests.begin();
    for (const std::string& test : verification.tests) {
      const bool ran = next != result.tests.end() && next->name == test;
      strip +=
          !ran ? "-"
               : palette.as(next->verdict, next->verdict == Verdict::AC ? "." : code_of(next->verdict).substr(0, 1));
      next += ran ? 1 : 0;
    }
    const bool wide = verification.tests.size() > widest_strip;
    const bool broke = std::ranges::any_of(verification.list.findings, [&](const Finding& finding) {
      return finding.check == result.submission && finding.severity != Finding::Severity::warning;
    });
    const Duration slowest =
        result.tests.empty() ? Duration{} : std::ranges::max_element(result.tests, {}, &TestResult::cpu)->cpu;
    rows.push_back({printable_line(result.submission), wide ? "" : strip, palette.code(result.verdict),
                    result.points ? decimal(*result.points) : "", to_string(slowest),
                    broke ? palette.bad("unexpected") : palette.good("ok"), wide ? strip : ""});
  }
  return table(rows, "lllrrl");
}

}  // namespace

Verification verify_problem(Engine& engine, const fs::path& path, const Request& request) {
  Verification verification{.list = {.subject = path == "." ? full_path(path).filename() : path}};
  Problem problem;
  std::optional<PreparedProblem> loaded;
  guarded(verification, "spec", [&] {
    verify_spec(problem = load_problem(path), verification);
    loaded.emplace(engine, problem, request.reuse).timing_progress = request.progress;
  });
  if (!loaded) return verification;
  PreparedProblem& prepared = *loaded;
  if (problem.runs_programs()) {
    guarded(verification, "input", [&] { verify_inputs(engine, prepared, verification); });
    guarded(verification, "answers", [&] { verify_answers(engine, prepared, verification); });
  }
  if (!problem.unit_tests.empty() &&
      !guarded(verification, "unit tests", [&] { verify_units(prepared, verification); }))
    return verification;
  if (!problem.autograder) guarded(verification, "points", [&] { verify_points(prepared, verification); });
  guarded(verification, "solutions", [&] { verify_examples(engine, prepared, request, verification); });
  const auto is_input = [](const auto& entry) { return entry.first.ends_with(".in"); };
  guarded(verification, "test plan", [&] {
    if (std::ranges::any_of(Manifest::load(problem.folder / "data").files, is_input))
      append(verification.list.findings, generate_data(engine, problem, GenerateMode::check_inputs).findings);
  });
  if (const auto& oracle = problem.inputs.oracle)
    guarded(verification, "oracle", [&] { verify_oracle(prepared, *oracle, verification); });
  return verification;
}

std::string verification_text(const Verification& verification, const Palette& palette) {
  const Checklist& list = verification.list;
  std::string text =
      fmt::format("{}: {}", palette.bold(list.subject), list.passed() ? palette.good("passed") : palette.bad("FAILED"));
  if (!verification.tests.empty())
    text += fmt::format(" ({}{}{})", counted(verification.tests.size(), "test"),
                        verification.timing.empty() ? "" : "; ", verification.timing);
  return text + "\n" + solutions_table(verification, palette) + findings_text(list.findings, palette);
}

}  // namespace judge
