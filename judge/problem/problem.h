#pragma once

#include <cmath>
#include <map>

#include "base/os/temp.h"
#include "base/verdict.h"
#include "compile/compiler.h"
#include "compile/project_recipe.h"
#include "grammar/generate/plan.h"
#include "problem/point_groups.h"
#include "unit/suite.h"

namespace judge {

// How a test is run and checked. Folders hand these down to what they hold.
struct TestSettings {
  Strings validator_arguments;
  Place validator_arguments_place;
  Strings arguments;  // The submission's command line.
  Yaml input_validator_arguments;
  bool full_feedback = false;
  bool keeps_output = false;  // The result holds what the program printed, even if that is right.
  double time_share = 1;      // Of the problem's time limit.
  int exit_code = 0;          // That the submission must end with.
};

struct Test {
  std::string name;  // Its path under data/, without the extension.
  fs::path input;
  fs::path answer;  // Empty if there is none.
  fs::path files;   // A folder to copy beside the submission, if there is one.
  TestSettings settings;
  std::string unit;      // For a unit test, which has no files: its id.
  fs::path shown_input;  // If a statement shows something else in their place.
  fs::path shown_answer;

  [[nodiscard]] bool is_sample() const { return name.starts_with("sample/"); }
};

// A folder of tests, and how a scoring problem makes one score of them.
struct Group {
  enum class Aggregation { sum, average, min, max, pass_fail };
  enum class VerdictRule { worst_error, first_error, always_accept };
  struct Member {
    bool is_group;
    std::size_t index;  // In `groups`, or in the problem's tests.
  };

  std::string name;
  std::vector<Member> members;  // In name order.
  std::vector<Group> groups;
  TestSettings settings;
  Aggregation aggregation = Aggregation::sum;
  double most = HUGE_VAL;
  // For ScoreRules::Model::graded,
  double least = -HUGE_VAL;
  double accept_score = 1;
  double reject_score = 0;
  bool stops_at_rejection = true;
  bool custom_grader = false;
  Strings grader_flags;
  VerdictRule verdict_rule = VerdictRule::worst_error;
  // and for Model::shared.
  Strings required_groups;

  // Whether its points come from groups inside it.
  [[nodiscard]] bool is_divided() const {
    return std::ranges::any_of(groups,
                               [](const Group& inner) { return inner.name != "sample" && !inner.members.empty(); });
  }
};

// What a rule demands of one of the package's own solutions.
struct Expectation {
  std::string origin;
  std::string tests;               // A glob. Empty: all of them.
  std::vector<Verdict> permitted;  // For every test. Empty: anything.
  std::vector<Verdict> required;   // For some test. Empty: nothing.
  std::optional<std::pair<double, double>> points;
  std::string message;
  bool partial = false;  // Accepted overall, short of the best score.
};

struct Example {
  std::string name;  // Its path under submissions/.
  fs::path path;
  std::string language;
  std::string entry;
  std::vector<Expectation> expectations;
  bool bounds_time_below = false;
  bool bounds_time_above = false;

  [[nodiscard]] bool is_accepted() const { return name.starts_with("accepted/"); }
};

struct ProblemLimits {
  std::optional<Duration> time;  // Absent: to be inferred.
  Duration time_resolution = 1s;
  double accepted_margin = 2;    // The limit is at least this times the slowest accepted solution,
  double too_slow_margin = 1.5;  // and a slow one takes at least this times the limit.
  Bytes memory = mebibytes(2048);
  Bytes output = mebibytes(8);
  std::optional<Bytes> code;
  CompileLimits compilation;
  Limits validation{60s, 121s, mebibytes(2048), mebibytes(8)};
  int passes = 2;
  int processes = 1;  // Of a submission, at once.
};

struct Oracle {
  fs::path source;
  Grammar grammar;  // The cases that it can solve.
};

// What a submission may be, and do.
struct SubmissionRules {
  LanguageTable languages;
  std::string encoding;  // Of text that is not Unicode. Empty: it is guessed.
  bool allows_writing = false;
  std::optional<BuildScript> build;
  Strings python_packages;         // That must be installed.
  std::vector<fs::path> included;  // Each is built with the submissions in its language, as those of include/ are.
};

// Where a program's input and output are, and how much of the output counts.
struct StreamRules {
  std::string input_file;  // Empty: standard input.
  std::string output_file;
  bool ignores_prompts = false;
  bool values_only = false;  // Its numbers, and `words`.
  Strings words;

  friend bool operator==(const StreamRules&, const StreamRules&) = default;
  JUDGE_FIELDS(input_file, output_file, ignores_prompts, values_only, words)
};

// How an output is told right from wrong.
struct Checking {
  // None: it is compared with the answer. A testlib interactor may be followed by a checker of what it reports.
  std::vector<fs::path> validators;
  bool testlib = false;
  bool interactive = false;
  bool multi_pass = false;

  // Whether the answer to any input is what a solution prints for it.
  [[nodiscard]] bool is_batch() const { return !interactive && !multi_pass; }
};

// How the tests' results become points.
struct ScoreRules {
  enum class Model {
    none,      // The problem is passed or failed.
    graded,    // Each test has a score, and a grader makes one score of each group's.
    shared,    // Each group has a number of points, which its tests share.
    weighted,  // By `groups`.
  };

  Model model = Model::none;
  bool validator_scores = false;
  bool lower_is_better = false;
  fs::path grader;
  std::vector<PointGroup> groups;

  explicit operator bool() const { return model != Model::none; }
  [[nodiscard]] bool is_graded() const { return model == Model::graded; }
  [[nodiscard]] bool is_weighted() const { return model == Model::weighted; }
};

// What a valid input is, and how to make some.
struct InputRules {
  std::optional<Grammar> grammar;
  std::vector<fs::path> validators;
  std::vector<PlannedTest> plan;
  std::optional<Oracle> oracle;
};

// For a problem in which students hand in tests, and not the code that they test.
struct StudentTests {
  std::string file;  // Empty for any other problem.
  std::size_t mutants = 0;

  JUDGE_FIELDS(file, mutants)
};

struct UnitSuite : Suite {
  std::string language;
  Yaml written;
  std::string extension;  // The language's, which its twin has too, as PyPy has Python's.
  StudentTests student_tests;
};

// A teacher's own command, which grades a submission and writes a report.
struct Autograder {
  std::vector<NamedFile> files;
  std::string run;              // For the shell.
  std::string results;          // A glob. Empty: standard output.
  bool is_gradescopes = false;  // It expects the folders of /autograder.
  Strings submit;
  Strings visible;  // Globs.
  std::optional<double> points;

  JUDGE_FIELDS(files, run, results, is_gradescopes, submit, visible, points)
};

// One entry of `checks`. It costs once, however often it is broken.
struct CodeCheck {
  Strings forbidden;  // Empty: it is the check for leaks.
  double cost = 0;    // A share of the problem's points.

  JUDGE_FIELDS(forbidden, cost)
};

// Tests that a package describes but does not hold. PreparedProblem makes their files, in `folder`.
struct UnmadeTests {
  struct Run {
    fs::path generator;
    Strings arguments;
    std::map<std::size_t, std::string> outputs;  // By test: the file that it writes. Empty: standard output.
  };

  std::vector<Run> runs;
  std::vector<std::size_t> answers;  // The first example gives them.
  std::shared_ptr<TempDir> folder;
  bool tidies_spaces = false;
};

struct Remarks {
  std::vector<Diagnostic> departures;   // From the format, but harmless. `verify` warns of them.
  std::vector<Diagnostic> unsupported;  // Parts that are not acted on. Every command that judges names them.
};

// A problem, whatever format it was read from. It is never changed once it is loaded.
struct Problem {
  enum class Format { icpc, polygon };

  fs::path folder;
  std::shared_ptr<TempDir> unpacked;  // Holds `folder`, for a zip.
  std::string id;
  std::string name;
  std::string credit;  // Where it comes from.
  fs::path statement;
  std::map<std::string, std::string> constants;

  ProblemLimits limits;
  SubmissionRules submissions;
  InputRules inputs;
  Checking checking;
  StreamRules streams;
  ScoreRules scoring;
  std::vector<CodeCheck> checks;
  std::vector<Test> tests;  // Samples first, then in name order.
  Group data;
  std::vector<UnitSuite> unit_tests;
  std::optional<Autograder> autograder;  // In place of all tests.
  std::vector<Example> examples;
  Remarks remarks;
  Format format = Format::icpc;
  UnmadeTests unmade;
  std::vector<fs::path> attachments;  // For students, besides attachments/.

  [[nodiscard]] bool asks_for_tests() const {
    return std::ranges::any_of(unit_tests, [](const UnitSuite& suite) { return !suite.student_tests.file.empty(); });
  }

  // Null if there is none.
  [[nodiscard]] const UnitSuite* suite_for(const Language& language) const;

  // Whether a submission is a whole program that is run on inputs, and not only a unit that tests call.
  [[nodiscard]] bool runs_programs() const {
    return !autograder && (unit_tests.empty() || !tests.empty() || inputs.grammar || !inputs.plan.empty());
  }

  // Whether a run like this test's can reveal no more than its input: its files and arguments are not secret.
  [[nodiscard]] bool has_open_surroundings(const Test& test) const;
  // For an input that is not one of the tests.
  [[nodiscard]] const TestSettings& usual_settings() const {
    return tests.empty() ? data.settings : tests.back().settings;
  }
};

// What an assignment says about each of its problems.
struct ProblemSettings {
  Yaml languages;        // Those allowed, as a list or as a map of their settings.
  std::string encoding;  // For a problem that names none.
  Yaml groups;           // In place of the problem's own.
};

// From a folder or a zip. Throws InputError for anything that could change a verdict.
Problem load_problem(const fs::path& path, const ProblemSettings& settings = {});
// Throws InputError unless there are tests and each has an answer.
void require_test_data(const Problem& problem);
// Throws InputError unless a test can be added under data/.
void require_writable_data(const Problem& problem);
// The problems at or below `path`.
std::vector<fs::path> find_problems(const fs::path& path);

// Whether a glob of submissions.yaml matches `path` or a folder above it.
bool glob_matches(std::string_view glob, std::string_view path);

}  // namespace judge
