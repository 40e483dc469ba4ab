#pragma once

#include "base/sparse.h"
#include "check/check.h"
#include "problem/point_groups.h"
#include "source/language.h"

namespace judge {

// How much of the test data someone may see. Each level includes those before it.
enum class Feedback { verdict, samples, counterexample, full };
inline const Strings feedback_names{"verdict", "samples", "counterexample", "full"};

// The texts that few runs have. A class's results are mostly passed tests, so these are kept out of line.
struct RunTexts {
  std::string team_message;
  // The start of a failing run's streams.
  std::string output;
  std::string errors;
  // For a failing run; see Outcome. The program chooses any path in it, so it is as secret as its streams.
  std::string refused;
  Strings transcript;  // What was printed and what was typed, by turns, if prompts are ignored.

  friend bool operator==(const RunTexts&, const RunTexts&) = default;
};

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::AC;
  Duration cpu{};
  Duration wall{};
  Bytes memory;
  std::optional<Cases> cases;
  std::string message;
  Mismatch mismatch = Mismatch::none;
  bool reused = false;
  bool near_limit = false;  // Another run could get another verdict.
  bool is_visible = false;  // A unit test that students may see.
  bool level_limited = false;
  int exit_code = 0;
  int skipped_before = 0;  // How many tests were left out since the last that was run.
  std::optional<double> score;
  std::optional<double> score_multiplier;
  Sparse<RunTexts> texts;
  std::optional<Duration> time_limit;  // If it is not the problem's.
  std::optional<double> worth;         // Against the others, if it is not 1.

  [[nodiscard]] bool is_unit() const { return name.starts_with("unit/"); }
};

// An input, and what became of it.
struct FailingInput {
  std::string input;
  std::string expected;
  std::string got;
  std::string message;
  std::string errors;
  std::string test;                           // Empty for a counterexample.
  Feedback level = Feedback::counterexample;  // The least at which it may be shown.
  Strings transcript;

  [[nodiscard]] bool is_unit() const { return test.starts_with("unit/"); }
};

// A line of a submission.
struct CodePlace {
  std::string file;  // Empty if there is none.
  std::size_t line = 0;

  [[nodiscard]] std::string text() const { return fmt::format("{}:{}", file, line); }
  // For what was stored as text alone, which starts as in "a.cpp:7: ".
  static CodePlace leading(std::string_view stored);
};

struct Hint {
  enum class Kind { general, crash, warning, void_main, larger_inputs, missing_file };

  std::string text;
  Feedback level = Feedback::verdict;
  std::string fallback;  // What may be said below that level.
  Kind kind = Kind::general;
  CodePlace place;
  std::string cause;  // Of a crash, in words that other programs can share.
};

struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::AC;
  double points = 0;
  std::optional<double> most;
  std::string label;

  [[nodiscard]] std::string title() const { return label.empty() ? name : name + ", " + label; }
};

// A broken check.
struct Deduction {
  enum class Kind { forbidden_name, leak };

  std::string reason;
  double cost = 0;         // A share of the problem's points.
  bool is_certain = true;  // If not, it costs nothing, and the teacher is asked.
  Kind kind = Kind::forbidden_name;
  CodePlace place;
};

struct Result {
  std::optional<std::string> student;
  std::string problem;
  std::string submission;
  std::string language;
  Verdict verdict = Verdict::AC;
  double score = 0;     // From 0 to 1. It means nothing for a JE.
  std::string message;  // For CE and JE.
  Duration time_limit{};
  Bytes memory_limit;
  Allowance allowance;
  std::vector<TestResult> tests;
  std::optional<double> points;     // For a scoring problem, in its own scale,
  std::vector<GroupResult> groups;  // with the whole, named "", last.
  std::optional<FailingInput> first_failure;
  std::optional<FailingInput> counterexample;
  std::vector<Hint> hints;
  std::optional<std::size_t> alternative;  // Which of the source's alternatives this is the result of, if any.
  std::string secret_message;              // What `message` would be if no test were hidden.
  double earned = 0;                       // The share that the tests earn,
  std::vector<Deduction> deductions;       // and what is taken from it to give `score`.
  std::size_t skipped = 0;                 // Tests that were not run, as they could change nothing.

  void set_earned(double share);

  [[nodiscard]] std::size_t passed() const {
    return static_cast<std::size_t>(std::ranges::count(tests, Verdict::AC, &TestResult::verdict));
  }
};

// The share of `tests` that is earned, from 0 to 1. There must be some.
double share_of(const std::vector<const TestResult*>& tests, Scoring scoring);

// The same for a problem without groups, where samples earn nothing unless there is no other test.
double share_passed(const Result& result, Scoring scoring);

}  // namespace judge
