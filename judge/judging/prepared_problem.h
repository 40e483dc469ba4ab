#pragma once

#include "judging/engine.h"
#include "judging/full_marks.h"
#include "judging/input_tools.h"
#include "judging/prepared_suite.h"
#include "judging/request.h"
#include "judging/test_job.h"
#include "judging/test_set.h"
#include "source/project/candidates.h"
#include "unit/unit_recipe.h"

namespace judge {

// How a source is to be compiled for a problem, or why it cannot be.
struct PreparedSource {
  std::optional<Recipe> recipe;
  std::string refusal;  // A compile error.

  // With unit tests. If the problem has no others, `recipe` is `unit`.
  PreparedSuite* suite = nullptr;
  std::optional<Recipe> unit;
  std::function<Recipe(const Suite&)> with;  // The same source with other tests.
  Digest key;                                // Of its results, if `recipe` is not all that they depend on.
  MissingFiles missing;

  // In any way but the first it is judged as a whole, and `recipe` only holds its files.
  enum class Way { test_by_test, autograder, student_tests };
  Way way = Way::test_by_test;

  [[nodiscard]] Digest digest() const;

  // The one that runs this test.
  [[nodiscard]] const Recipe& recipe_for(const Test& test) const { return *(test.unit.empty() ? recipe : unit); }

  // Its files as they are compiled, without the teacher's tests and the judge's own.
  [[nodiscard]] std::vector<NamedFile> own_files(const Test& test) const;
};

// What a package's tool wrote, and how it ended.
struct ToolRun {
  Outcome outcome;
  std::string output;
};

// A problem made ready for judging. Its programs are compiled when they are first needed. Any thread may use it.
class PreparedProblem {
 public:
  // `own_reuse` is for the runs of the package's own solutions. A `time_limit` replaces the problem's.
  PreparedProblem(Engine& shared, const Problem& loaded, Reuse own_reuse = {}, std::optional<Duration> time_limit = {});

  // The stated limit, or the one inferred from the accepted solutions.
  Duration time_limit();
  // The least limit that leaves the package's margin above `slowest`.
  [[nodiscard]] Duration limit_for(Duration slowest) const;
  // What a solution got while the limit was being inferred, if it is well within that limit.
  std::optional<TestResult> timed_result(const PreparedSource& solution, const Test& test);

  PreparedSource prepare(Source source);
  MissingFiles files_missing_from(const Source& source) { return prepare(source).missing; }
  const ProvidedFiles& provided_files(const Language& language);

  // Null if the language has no unit tests.
  PreparedSuite* suite_for(const Language& language);

  // Each of the package's programs is read once, so what is digested is what is compiled.
  const PreparedSource& prepared_tool(const fs::path& path);
  const PreparedSource& prepared_solution(const Example& example);

  // These throw a Fault if the program does not compile: that is the problem's fault, not a student's.
  Program& tool(const fs::path& path);
  Program& solution(const Example& example);
  ToolRun run_tool(const fs::path& path, const Strings& arguments, std::string_view input);

  // The accepted solutions in languages that we know, the package's quickest kind first.
  const std::vector<const Example*>& accepted();

  // Throws a Fault if the language is Python, and lacks a package that the problem requires.
  void require_packages(const Language& language);

  const RunRules& rules();

  // Any test, as it is now. With no `data`, its input and answer are left out.
  TestJob job_for(const Test& test, bool data = true);

  Engine& engine;
  const Problem& problem;
  const Reuse reuse;
  TestSet tests;
  InputTools inputs{*this};
  Lazy<FullMarks> full_marks;  // For autograded.h.
  Progress timing_progress;    // Of inferring the time limit.

 private:
  Program& compiled(const fs::path& path, const PreparedSource& compilable);
  Duration infer_time_limit();
  Duration slowest_accepted();
  void make_unmade_tests();

  std::optional<Duration> stated_limit_;
  Lazy<Duration> inferred_limit_;
  std::map<std::pair<Digest, std::string>, TestResult> timed_;  // By solution and test. Inferring the limit fills it.
  Lazy<RunRules> rules_;
  Lazy<std::vector<const Example*>> accepted_;
  Memo<PreparedSource> preparations_;
  Memo<Build> builds_;
  Memo<std::vector<NamedFile>> included_;
  Memo<ProvidedFiles> provided_files_;
  Memo<PreparedSuite> suites_;
  Memo<std::string> package_faults_;
};

// How long a package's solution may run while the limit is still unknown, or while it writes answers.
constexpr Duration unhurried_limit = 60s;

}  // namespace judge
