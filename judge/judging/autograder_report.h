#pragma once

#include "judging/result.h"

namespace judge {

// What an autograder says of one submission.
struct AutograderReport {
  struct Test {
    std::string name;
    Verdict verdict = Verdict::AC;
    double points = 1;
    double most = 1;
    std::string output;
    std::optional<bool> is_visible;  // If the report says.
  };

  std::vector<Test> tests;      // Without those that were skipped.
  std::optional<double> score;  // If it overrules the sum of the tests.
  std::string output;
  bool shows_output = false;
  bool has_own_scores = false;  // If not, each test is a point.

  [[nodiscard]] double points() const;
  [[nodiscard]] double most() const;
};

// Adds the text, which is JUnit XML, TAP or Gradescope's results.json. Throws InputError if it is none of them.
void read_report(std::string_view text, AutograderReport& report);

}  // namespace judge
