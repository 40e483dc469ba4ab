#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <vector>
#include "base/verdict.h"

namespace judge {

struct Cases {
  std::int64_t total = 0;
  std::int64_t passed = 0;
  std::optional<std::int64_t> first_wrong;

  friend bool operator==(const Cases&, const Cases&) = default;
};

// The kind of the first difference between an output and its answer.
enum class Mismatch {
  none,
  value,
  letter_case,
  label,
  numbered_from_zero,
  missing,
  extra,
  no_output,
  unseen_prompt,
  only_alone,   // A unit test that passes alone, but not after tests that all passed.
  no_report,    // From an autograder.
  unproven,     // No point from an autograder that no solution shows to work.
  other_tests,  // An autograder's report has tests that are not known to be the teacher's.
};

// What a checker made of one output.
struct Check {
  Verdict verdict = Verdict::AC;  // AC, WA or JE.
  Mismatch mismatch = Mismatch::none;
  std::optional<Cases> cases;
  std::string message;
  // The rest come from custom validators only.
  std::string team_message;
  std::optional<double> score;
  std::optional<double> score_multiplier;
  std::optional<std::string> next_pass;

  std::vector<std::string> transcript;  // See Dialogue.
};

}  // namespace judge
