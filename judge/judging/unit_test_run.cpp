#include "judging/unit_test_run.h"

#include <set>

#include "problem/programs.h"

namespace judge {
namespace {

using ProgramPart = SubmissionProgram::Part;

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

TestResult UnitTestRun::result_of(const std::string& id) {
  PreparedSuite& suite = *program_.source.suite;
  const ListedTest& test = suite.listed(id);
  const RunRules& rules = program_.submission.prepared->rules();
  TestResult result =
      whole_.get([&] { return SuiteTrial(program_.program(ProgramPart::unit), suite.suite, rules, time_limit_); })
          .result_of(test);
  if (result.verdict == Verdict::RTE && program_.source.unit->language.entry != EntryRule::linker)
    suite.require_framework();  // It is loaded at each run.
  result.is_visible = test.is_visible;
  result.worth = test.worth;
  if (!result.is_visible || result.verdict == Verdict::AC || result.verdict == Verdict::JE) return result;

  const bool is_about_limits = result.verdict != Verdict::WA && result.verdict != Verdict::RTE;
  const std::shared_ptr<Program> open = is_about_limits ? nullptr : program_.build(ProgramPart::visible_unit).program;
  const TestResult shown =
      open ? visible_.get([&] { return SuiteTrial(*open, suite.visible(), rules, time_limit_, false); }).result_of(test)
           : TestResult{};
  if (!is_about_limits) result.message = shown.verdict == result.verdict ? shown.message : "the test failed";
  result.texts = shown.texts;
  return result;
}

std::pair<std::string, std::string> unit_compile_error(SubmissionProgram& program) {
  const std::string& whole = program.build(ProgramPart::unit).error;
  if (whole.empty()) return {};
  if (const MissingFiles& missing = program.source.missing; missing.is_fatal) return {missing.message, ""};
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
