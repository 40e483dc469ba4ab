#pragma once

#include <string_view>
#include <vector>

#include "compile/recipe.h"
#include "unit/pieces.h"

namespace judge {

struct Suite;

// A framework for unit tests. Its runner is one of unit/runners/, which all speak alike; see suite_run.h.
struct Framework {
  std::string_view id;
  std::string_view name;
  std::string_view extension;  // Of its test files.
  std::string_view runner;
  std::string_view install;
  NamedFile smallest;  // A file of one test, which passes.
  std::vector<Piece> (*split)(std::string_view text, const std::vector<Token>& tokens);

  // The steps of unit_recipe, in order.
  void (*fit)(Source& source, const Language& language, const Suite& suite);  // The student's files, to the tests.
  void (*adapt)(Language& row);
  void (*arrange)(Recipe& recipe, const Suite& suite);  // May be null.
  void (*equip)(Recipe& recipe, const Suite& suite);    // What only the runner needs, which is no part of the key.

  bool can_run_apart = false;  // Its runner knows SuiteRun::Mode::apart.
  // What it prints if it finds a fault as the program exits, after its last test.
  std::string_view complaint_at_exit;

  // The row with what the framework adds: its libraries, and its share of time and memory.
  [[nodiscard]] Language adapted(Language row) const;
};

Framework gtest_framework();
Framework pytest_framework();
Framework unittest_framework();
Framework junit_framework();
const std::vector<Framework>& frameworks();

}  // namespace judge
