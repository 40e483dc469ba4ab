#pragma once

// A runner (unit/runners/) reads its order from standard input before any of the submission's code runs: a secret
// word, the mode and the framework's id on a line each, and then any number of these lines:
//
//   load TARGET, file TEACHERS_FILE, submit NAME, test KEY
//
// A KEY is a test's function, a tab, and its position among that function's cases, from 0. Unlike an id, it does not
// hold the cases' values, which a path, chance or the student's code can change.
//
// The runner sends the submission's standard output to standard error, where it marks the start of each test with its
// KEY between two record separators. It reports on its own standard output, in lines that start with the word:
//
//   WORD test KEY<tab>ID                      for each test that is to run
//   WORD loaded
//   WORD start|passed|skipped KEY
//   WORD failed|crashed|timed-out KEY         with the message on the lines below
//   WORD worth|earned KEY                     with a number on the line below, if the test says what it is worth
//   WORD failed-around|crashed-around SCOPE   the same, for loading, set-up or tear-down. SCOPE starts their KEYs.
//   WORD done

#include <optional>

#include "unit/suite.h"

namespace judge {

enum class TestEnd { not_reached, cut_off, skipped, passed, failed, crashed, timed_out };

struct ReportedTest {
  std::string key;
  std::string id;
  TestEnd end = TestEnd::not_reached;
  std::string message;
  std::optional<std::string> errors;  // What was printed while it loaded and ran, unless the sandbox cut that out.
  Usage used;                         // By loading and this test, if the run had laps.
  std::optional<double> worth;
  std::optional<double> share;  // Of its worth, if it has given itself partial credit.

  [[nodiscard]] bool has_failed() const { return end >= TestEnd::failed; }
};

// A failure of something that tests share.
struct SharedFailure {
  std::string scope;
  TestEnd end{};
  std::string message;
  bool is_early = false;  // No test had started.
};

struct SuiteReport {
  Outcome outcome;
  std::vector<ReportedTest> tests;
  std::vector<SharedFailure> shared_failures;
  std::string errors_before_tests;
  std::string first_started;  // A key.
  bool is_loaded = false;
  bool is_done = false;

  [[nodiscard]] const SharedFailure* failure_around(const std::string& key) const;
};

// One run of a program that unit_recipe made.
struct SuiteRun {
  enum class Mode {
    except,  // All tests but `keys`.
    only,
    apart,  // Each of `keys`, in a copy of the runner that it makes before it loads them.
  };

  const Suite& suite;
  Mode mode = Mode::except;
  Strings keys;
  Limits limits;
  Bytes box_memory;
  Bytes stated_memory;
  Surroundings around;
  int laps = 0;
  bool has_machine_alone = false;

  SuiteReport operator()(Program& program) const;
};

// The part of a key that its function's cases share, and the rest.
std::string_view function_in(std::string_view key);
std::size_t position_in(std::string_view key);

}  // namespace judge
