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
  std::string_view also_for;   // The extension of another language that it can test.
  std::string_view runner;
  std::string_view install;
  NamedFile smallest;  // A file of one test, which passes.
  std::vector<Piece> (*split)(std::string_view text, const std::vector<Token>& tokens);

  // The steps of unit_recipe, in order.
  void (*fit)(Source& source, const Language& language, const Suite& suite);  // The student's files, to the tests.
  void (*adapt)(Language& row, const Suite& suite);
  void (*as_released)(Recipe& recipe,
                      const Suite& suite);            // What `equip` did when its keys were released, if anything.
  void (*equip)(Recipe& recipe, const Suite& suite);  // What only the runner needs, which is no part of the key.

  // Globs for the files of a copy of the framework, which a teacher may keep among the tests.
  std::string_view copy_names;
  std::string_view forking_words;  // Tests whose text has one of these need more processes.
  bool has_free_names = false;     // A test's name is any text, so a dot or a bracket in it means nothing.
  bool lists_as_it_runs = false;   // Its runner knows of a test only once that is reached.
  // If its runner gives no message, that is the part of standard error between these.
  std::pair<std::string_view, std::string_view> message_marks;

  bool can_run_apart = false;  // Its runner knows SuiteRun::Mode::apart.
  // What it prints if it finds a fault as the program exits, after its last test.
  std::string_view complaint_at_exit;

  [[nodiscard]] bool is_linked() const { return extension == ".c" || extension == ".cpp"; }
  [[nodiscard]] bool can_test(const Language& language) const;
  [[nodiscard]] bool is_part_of_a_copy(const fs::path& file) const;
};

Framework gtest_framework();
Framework pytest_framework();
Framework unittest_framework();
Framework junit_framework();
Framework catch2_framework();
Framework doctest_framework();
Framework unity_framework();
Framework check_framework();
Framework cmocka_framework();
const std::vector<Framework>& frameworks();

}  // namespace judge
