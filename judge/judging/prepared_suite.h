#pragma once

#include "judging/engine.h"
#include "judging/test_set.h"

namespace judge {

// A problem's unit tests in one language, made ready for judging. Any thread may use it.
class PreparedSuite {
 public:
  PreparedSuite(PreparedProblem& prepared, const UnitSuite& written, const Language& language)
      : suite(written), visible(written.visible_part()), prepared_(prepared), language_(language) {}

  // The problem's own tests, then the visible unit tests, then the hidden ones. The framework lists them, on an
  // accepted solution. Throws a Fault if it cannot.
  TestSet& tests();

  // Throws a Fault, with the cure, unless the framework works on this machine.
  void require_framework();

  // Null if there is none in this language.
  const Example* solution();

  const UnitSuite& suite;

  // Whatever a student reads comes from a program that was built with these alone, and so cannot print the others.
  const Suite visible;

 private:
  Strings ids();
  Strings ids_by_running(const Recipe& recipe, const std::string& with);

  PreparedProblem& prepared_;
  const Language& language_;
  Lazy<std::string> framework_fault_;
  Lazy<std::pair<std::vector<Test>, std::string>> listed_;  // Or the fault.
  Lazy<TestSet> tests_;
};

// Why the framework does not work here, with the cure; empty if it does.
std::string framework_fault(Engine& engine, const Framework& framework, const Language& language);

}  // namespace judge
