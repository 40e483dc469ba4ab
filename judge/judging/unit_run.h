#pragma once

// A runner (compile/runners/) reads its order from standard input before any of the submission's code runs: a secret
// word, the id of the test to run or an empty line for all, the framework's id, and the suite's targets. It then sends
// the submission's standard output to standard error, and reports on its own in lines that start with the word:
//
//   WORD test ID                        for each test that is to run
//   WORD passed|skipped ID
//   WORD failed|crashed ID              with the message on the lines below
//   WORD done

#include "unit/suite.h"
#include "judging/test_job.h"

namespace judge {

struct UnitReport {
  Outcome outcome;
  Strings tests;
  Strings passed;
  Strings skipped;
  std::string failure;  // The first one's message.
  bool has_failed = false;
  bool has_crashed = false;
  bool is_done = false;

  [[nodiscard]] bool all_passed() const {
    return is_done && !has_failed && !tests.empty() && passed.size() == tests.size();
  }
};

// One run of a program that unit_recipe made.
struct UnitRun {
  const Suite& suite;
  std::string id;
  const RunRules& rules;
  Limits limits;
  Bytes box_memory;
  bool alone = false;

  UnitReport operator()(Program& program) const;
};

}  // namespace judge
