#include "judging/student_tests.h"

#include "base/text/unicode.h"
#include "judging/run_verdict.h"
#include "problem/programs.h"
#include "source/project/imports.h"

namespace judge {
namespace {

constexpr double share_for_passing = 0.2;
constexpr std::size_t most_tests_that_end_a_run = 3;

// A student's tests, on one version of the teacher's code.
class TestsOnTrial {
 public:
  TestsOnTrial(PreparedProblem& prepared, const PreparedSource& source, Duration time_limit)
      : prepared_(prepared), time_limit_(time_limit), suite_(source.suite->plain_cut) {
    suite_.files = source.recipe->layout.files;
    suite_.targets = suite_.find_targets();
  }

  [[nodiscard]] const Suite& suite() const { return suite_; }
  [[nodiscard]] Build build(const Source& code) const {
    return prepared_.engine.compiler.build(prepared_.prepare(code).with(suite_));
  }
  [[nodiscard]] SuiteReport run(Program& program, const Strings& left_out) const {
    Pool::stop_if_cancelled();
    const RunRules& rules = prepared_.rules();
    SuiteRun run = suite_run(suite_, rules,
                             RunLimits(time_limit_, rules.memory, rules.output, program.language().allowance).enforced);
    run.keys = left_out;
    SuiteReport report = run(program);
    if (report.outcome.ending.stop == Stop::starved) throw Fault("the tests {}", describe(report.outcome.ending));
    return report;
  }

 private:
  PreparedProblem& prepared_;
  Duration time_limit_;
  Suite suite_;
};

bool is_clean(const SuiteReport& report) {
  return report.is_done && report.shared_failures.empty() &&
         std::ranges::none_of(report.tests, &ReportedTest::has_failed);
}

// The rest of an error may quote the teacher's solution.
std::string own_errors(const std::string& error, const Suite& suite) {
  Strings lines;
  for (std::string_view line : lines_of(error)) {
    line = trim(line).substr(trim(line).starts_with("./") ? 2 : 0);
    const auto is_about = [&](const NamedFile& file) {
      return contains(line.substr(0, line.find(':')), fs::path(file.name).filename().native());
    };
    if (std::ranges::any_of(suite.files, is_about) && !contains(line, "note:")) lines.emplace_back(line);
  }
  return lines.empty() ? "the tests do not compile with the teacher's solution" : join(lines, "\n");
}

// Which of a student's tests are right.
struct Soundness {
  Strings passed;  // Keys.
  Strings failed;
  std::string complaint;  // It names only tests that the student's text declares.
  std::string in_full;
};

std::string declared_name_of(const ReportedTest& test, const TestsOnTrial& tests) {
  return tests.suite().framework->has_free_names ? test.id : family_of(test.id);
}

// A test that fails the right solution would "catch" every bug, so it is left out.
Soundness try_on_solution(const TestsOnTrial& tests, Program& program) {
  Soundness found;
  Strings names;
  const Strings declared = tests.suite().declared_tests();
  for (std::size_t round = 0; round <= most_tests_that_end_a_run && found.passed.empty(); ++round) {
    const SuiteReport report = tests.run(program, found.failed);
    const std::size_t before = found.failed.size();
    for (const ReportedTest& test : report.tests) {
      if (is_clean(report) && test.end == TestEnd::passed) found.passed.push_back(test.key);
      if (!test.has_failed() && test.end != TestEnd::cut_off && report.failure_around(test.key) == nullptr) continue;
      found.failed.push_back(test.key);
      found.in_full += fmt::format("{}: {}\n", test.id, test.message);
      const std::string name = declared_name_of(test, tests);
      if (has(declared, name) && !has(names, name)) names.push_back(name);
    }
    if (is_clean(report)) break;
    if (found.failed.size() > before) continue;
    found.complaint = report.is_loaded ? "the tests do not run to their end" : "the tests cannot be loaded";
    found.in_full += report.shared_failures.empty() ? report.outcome.errors : report.shared_failures.front().message;
    return found;
  }
  if (found.passed.empty()) found.complaint = "there is no test that passes";
  if (!found.failed.empty())
    found.complaint = fmt::format("a right solution fails {}{}{}", counted(found.failed.size(), "test"),
                                  names.empty() ? "" : ": ", join(names, ", "));
  return found;
}

}  // namespace

PreparedSource prepare_student_tests(PreparedProblem& prepared, PreparedSuite& suite, Source source,
                                     const Language& language) {
  const std::string& wanted = suite.suite.student_tests.file;
  const auto is_named = [](const NamedFile& file, const fs::path& name) {
    return same_ignoring_case(fs::path(without_copy_number(file.name)).filename().native(), name.filename().native());
  };
  std::erase_if(source.files, [&](const NamedFile& file) {
    return suite.suite.framework->is_part_of_a_copy(file.name) ||
           std::ranges::any_of(suite.suite.submit, [&](const std::string& name) { return is_named(file, name); });
  });
  const auto is_source = [&](const NamedFile& file) { return language.compiles(file.name); };
  const auto sources = std::ranges::count_if(source.files, is_source);
  if (sources == 1) std::ranges::find_if(source.files, is_source)->name = wanted;

  for (NamedFile& file : source.files) {
    for (const std::string start : {"\nunittest.main(", "\npytest.main("})  // It would end the judge's own run.
      file.content = replace_all(file.content, start, "\nif False: " + start.substr(1));
  }

  Recipe recipe({}, language, {});
  recipe.layout = {.files = source.files};
  Hasher basis;
  for (const Example& example : prepared.problem.examples)
    basis.add(example.name).add(prepared.prepared_solution(example).digest());
  return {.recipe = recipe,
          .suite = &suite,
          .key = key_for(source.files, suite.suite.student_tests, basis.digest(), prepared.rules()),
          .missing = MissingFiles::of(sources == 0 ? Strings{wanted} : Strings{}, {wanted}, true),
          .way = PreparedSource::Way::student_tests};
}

void grade_student_tests(PreparedProblem& prepared, const PreparedSource& source, Result& result) {
  const std::vector<PlantedBug>& bugs = source.suite->bugs();
  result.message = source.missing.message;
  if (source.missing.is_fatal) return;
  const TestsOnTrial tests(prepared, source, result.time_limit);
  const Build right = tests.build(load_example(*source.suite->solution(), prepared.problem));
  if (!right.program) {
    result.message = own_errors(right.error, tests.suite());
    result.secret_message = right.error;
    return;
  }
  prepared.require_packages(right.program->language());
  const Soundness sound = try_on_solution(tests, *right.program);
  result.tests.resize(bugs.size() + 1);
  result.tests.front() = {.name = "unit/a right solution",
                          .verdict = sound.complaint.empty() ? Verdict::AC : Verdict::WA,
                          .message = sound.complaint,
                          .is_visible = true,
                          .worth = share_for_passing};
  prepared.engine.pool.for_each(bugs.size(), [&](std::size_t i) {
    const Build wrong = sound.passed.empty() ? Build{} : tests.build(bugs[i].source);
    const bool is_caught = wrong.program && !is_clean(tests.run(*wrong.program, sound.failed));
    result.tests[i + 1] = {.name = fmt::format("unit/bug {}", i + 1),
                           .verdict = is_caught ? Verdict::AC : Verdict::WA,
                           .message = is_caught ? "" : "it got by: " + bugs[i].description,
                           .worth = (1 - share_for_passing) / static_cast<double>(bugs.size())};
  });
  Strings got_by;
  for (std::size_t i = 0; i < bugs.size(); ++i) {
    if (result.tests[i + 1].verdict != Verdict::AC) got_by.push_back(bugs[i].description);
  }
  if (!got_by.empty()) {
    const std::string count =
        fmt::format("{} of {} got by your tests", got_by.size(), counted(bugs.size(), "planted bug"));
    result.hints.push_back({fmt::format("{}: {}.", count, join(got_by, "; ")), Feedback::full, count + "."});
  }
  if (!sound.complaint.empty())
    result.first_failure = {.message = sound.complaint,
                            .errors = clipped(sound.in_full, 2000),
                            .test = result.tests.front().name,
                            .level = Feedback::full};
  result.verdict = result.passed() == result.tests.size() ? Verdict::AC : Verdict::WA;
  result.score = share_passed(result, Scoring::tests);
}

}  // namespace judge
