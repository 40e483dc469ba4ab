#pragma once

#include <string>
#include <vector>

#include "compile/compiler.h"
#include "unit/framework.h"

namespace judge {

// A teacher's unit tests in one language.
//
// A test's id is its framework's name for it, with dots: Stack.Pops, test_stack.TestStack.test_pops[3], StackTest.pops.
struct Suite {
  const Framework* framework = nullptr;
  Syntax syntax;
  std::vector<NamedFile> files;
  Strings submit;                    // The files that they test.
  Strings visible;                   // Globs.
  Strings visible_files;             // Those of `files` that students get whole.
  Strings targets = find_targets();  // What the runner is to load: files, or for Java classes.
  std::vector<NamedFile> brought;    // The teacher's copy of the framework, and their jars. They are used as they are.
  Strings libraries;                 // Debian's jars, by name.
  Strings hidden;                    // Ids of tests that say so themselves, whatever `visible` says.

  // The row with what the framework adds: its libraries, and its share of time and memory.
  [[nodiscard]] Language adapted(Language row) const;
  // Whether the text of any of `files` has this.
  [[nodiscard]] bool mentions(std::string_view text) const;
  [[nodiscard]] int processes_needed() const;
  // Whether its tests say what each is worth, through gradescope_utils.
  [[nodiscard]] bool is_weighted() const { return mentions("autograder_utils"); }
  // Adds to `visible` and `hidden` the tests that have gradescope_utils' @visibility or @hide_errors.
  void heed_decorators();

  [[nodiscard]] bool shows_tests() const { return !visible.empty() || !visible_files.empty(); }
  [[nodiscard]] std::vector<NamedFile> data_files() const;

  // The ids that the text shows, with a parameterised test as one.
  [[nodiscard]] Strings declared_tests() const;
  // The same with what Java's classes inherit, for where there is no solution to ask the framework with.
  [[nodiscard]] Strings likely_tests() const;

  // Whether `glob` names the test, or the parameterised test that it is an instance of.
  [[nodiscard]] bool names(std::string_view glob, const std::string& id) const;
  [[nodiscard]] bool is_visible(const std::string& id) const;

  // The visible tests and what they use. Hidden tests, what only they use, and all comments are left out.
  // `inherited` are the ids of visible tests that the text declares only in a base class.
  [[nodiscard]] Suite visible_part(const Strings& inherited = {}) const;

  [[nodiscard]] Strings find_targets() const;
};

// Sizes/Stack.Pops/0, Stack/int.Pops and Stack.Pops[3] are all Stack.Pops.
std::string family_of(const std::string& id);

}  // namespace judge
