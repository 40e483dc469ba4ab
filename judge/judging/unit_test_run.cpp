#include "judging/unit_test_run.h"

#include <set>

#include "base/text/unicode.h"
#include "judging/run_verdict.h"
#include "judging/unit_run.h"
#include "problem/programs.h"

namespace judge {
namespace {

using ProgramPart = SubmissionProgram::Part;

RunVerdict framework_verdict(const UnitReport& report) {
  if (report.has_failed) return {report.has_crashed ? Verdict::RTE : Verdict::WA, report.failure};
  if (!report.is_done) return {Verdict::RTE, "the program ended before the test did, as it does when exit() is called"};
  if (!report.all_passed()) return {Verdict::WA, "the test was skipped, so it did not pass"};
  return {};
}

TestResult run_unit_test(Program& program, const Suite& suite, const std::string& id, const RunRules& rules,
                         Duration time_limit) {
  constexpr std::size_t kept_of_errors = 1200;
  Pool::stop_if_cancelled();
  const RunLimits limits(time_limit, rules.memory, rules.output, program.language().allowance);
  UnitRun run{suite, id, rules, limits.enforced, limits.judged.memory};
  UnitReport report = run(program);
  if ((run.alone = needs_quiet_rerun(limits, report.outcome))) report = run(program);

  const Outcome& outcome = report.outcome;
  RunVerdict verdict = run_verdict(limits, outcome, {program.language().out_of_memory, program.static_memory()});
  if (verdict.verdict == Verdict::AC) verdict = framework_verdict(report);
  TestResult result{.verdict = verdict.verdict,
                    .cpu = outcome.used.cpu,
                    .wall = outcome.used.wall,
                    .memory = outcome.used.memory,
                    .message = verdict.message,
                    .near_limit = is_near_limit(limits, outcome)};
  if (result.verdict == Verdict::AC) return result;
  result.texts = RunTexts{.errors = clipped(program.tidy(outcome.errors), kept_of_errors), .refused = outcome.refused};
  result.level_limited = outcome.level_limited;
  return result;
}

std::set<std::string> names_in(const std::vector<NamedFile>& files, const Syntax& syntax) {
  std::set<std::string> names;
  for (const NamedFile& file : files) {
    for (const Token& token : tokens_of(file.content, syntax)) {
      if (token.kind == Token::Kind::word && token.text.size() > 2 && !is_digit(token.text.front()))
        names.emplace(token.text);
    }
  }
  return names;
}

// The names that the compiler complains of, that the tests call and that the accepted solution has. They are part of
// what the statement asks for, and so no secret.
Strings names_complained_of(const std::string& error, PreparedSuite& suite, const Problem& problem) {
  const Example* solution = suite.solution();
  if (solution == nullptr) return {};
  const Syntax& syntax = suite.suite.syntax;
  const std::set<std::string> offered = names_in(load_example(*solution, problem).files, syntax);
  std::string tests;
  for (const NamedFile& file : suite.suite.files) tests += code_only(file.content, syntax);
  Strings names;
  for (const std::string_view line : lines_of(error)) {
    if (!contains(line, "error:") && !contains(line, "symbol:") && !contains(line, "undefined reference")) continue;
    for (const std::string& name :
         names_in({{"", replace_all(replace_all(replace_all(line, "‘", " "), "’", " "), "'", " ")}}, syntax)) {
      if (offered.contains(name) && contains(tests, name + "(") && !has(names, name)) names.push_back(name);
    }
  }
  return names;
}

}  // namespace

TestResult try_unit_test(SubmissionProgram& program, const std::string& id, Duration time_limit) {
  PreparedSuite& suite = *program.source.suite;
  const RunRules& rules = program.submission.prepared->rules();
  TestResult result = run_unit_test(program.program(ProgramPart::unit), suite.suite, id, rules, time_limit);
  if (result.verdict == Verdict::RTE && program.source.unit->language.entry != EntryRule::linker)
    suite.require_framework();  // It is loaded at each run.
  result.is_visible = suite.suite.is_visible(id);
  if (!result.is_visible || result.verdict == Verdict::AC || result.verdict == Verdict::JE) return result;

  const bool is_about_limits = result.verdict != Verdict::WA && result.verdict != Verdict::RTE;
  const std::shared_ptr<Program> open = is_about_limits ? nullptr : program.build(ProgramPart::visible_unit).program;
  const TestResult shown = open ? run_unit_test(*open, suite.visible, id, rules, time_limit) : TestResult{};
  if (!is_about_limits) result.message = shown.verdict == result.verdict ? shown.message : "the test failed";
  result.texts = shown.texts;
  return result;
}

std::pair<std::string, std::string> unit_compile_error(SubmissionProgram& program) {
  const std::string& whole = program.build(ProgramPart::unit).error;
  if (whole.empty()) return {};
  PreparedSuite& suite = *program.source.suite;
  suite.require_framework();
  if (const std::string& open = program.build(ProgramPart::visible_unit).error; !open.empty()) return {open, whole};
  const Strings names = names_complained_of(whole, suite, program.submission.prepared->problem);
  return {
      fmt::format("It does not compile with the hidden tests. Check that it has all that the statement asks for, with "
                  "the same names and types{}{}.",
                  names.empty() ? "" : ". The compiler mentions ", join(names, ", ")),
      whole};
}

}  // namespace judge
