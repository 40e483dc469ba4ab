#pragma once

#include "judging/engine.h"
#include "judging/planted_bugs.h"
#include "judging/test_set.h"
#include "unit/suite_run.h"

namespace judge {

// A unit test that counts, as the framework lists it for the teacher's solution.
struct ListedTest {
  std::string key;  // See unit/suite_run.h.
  std::string id;
  bool has_passed = false;
  std::size_t cases = 1;  // How many its function has, with those that are skipped.
  bool is_last = true;    // Of those that count.
  bool is_visible = false;
  std::optional<double> worth;  // If any of the suite's tests says what it is worth.
};

// A problem's unit tests in one language, made ready for judging. Any thread may use it.
class PreparedSuite {
 public:
  PreparedSuite(PreparedProblem& prepared, const UnitSuite& written, const Language& language)
      : suite(written), plain_cut(written.visible_part()), prepared_(prepared), language_(language) {}

  // The problem's own tests, then the visible unit tests, then the hidden ones. The framework lists them, on an
  // accepted solution. Throws a Fault if it cannot.
  TestSet& tests();
  const std::vector<ListedTest>& listing();
  const ListedTest& listed(const std::string& id);

  // Whatever a student reads comes from a program that was built with these alone, and so cannot print the others.
  const Suite& visible();
  // Why the teacher's solution fails a visible test in `cut`, though it passes it among the others; empty if it does
  // not.
  std::string fault_of_cut(const Suite& cut);
  static constexpr const char* cure_for_cut = R"(put the visible tests in files of their own, under "visible_tests")";

  // Throws a Fault, with the cure, unless the framework works on this machine.
  void require_framework();

  // Null if there is none in this language.
  const Example* solution();

  // For `student_tests`. Throws a Fault if there are none.
  const std::vector<PlantedBug>& bugs() {
    return bugs_.get([this] { return plant_bugs_for_students(prepared_, *this); });
  }

  const UnitSuite& suite;
  const Suite plain_cut;  // What the text alone gives. `visible` mends it by running it.

 private:
  struct Listing {
    std::vector<ListedTest> tests;
    std::string fault;
  };
  Listing list(const Suite& part);

  PreparedProblem& prepared_;
  const Language& language_;
  Lazy<std::string> framework_fault_;
  Lazy<Listing> listing_;
  Lazy<Suite> visible_;
  Lazy<std::vector<PlantedBug>> bugs_;
  Lazy<TestSet> tests_;
  std::vector<Test> all_tests_;  // Filled with `tests_`.
};

// All of a suite, under a problem's rules.
SuiteRun suite_run(const Suite& suite, const RunRules& rules, const Limits& limits);

// Why the framework, with this teacher's copy of it, does not work here; empty if it does. It gives the cure.
std::string framework_fault(Engine& engine, const Framework& framework, const Language& language,
                            const std::vector<NamedFile>& brought = {});

}  // namespace judge
