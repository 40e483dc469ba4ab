#include "judging/result.h"

namespace judge {

double share_passed(const Result& result, Scoring scoring) {
  if (scoring == Scoring::all_or_nothing || result.tests.empty()) return result.verdict == Verdict::AC ? 1 : 0;
  const bool only_samples = result.tests.back().name.starts_with("sample/");
  if (only_samples && result.skipped > 0) return 0;
  std::vector<const TestResult*> counted;
  for (const TestResult& test : result.tests) {
    if (only_samples || !test.name.starts_with("sample/")) counted.push_back(&test);
  }
  const auto ran = static_cast<double>(counted.size());
  return share_of(counted, scoring) * (ran / (ran + static_cast<double>(result.skipped)));
}

double share_of(const std::vector<const TestResult*>& tests, Scoring scoring) {
  double passed = 0;
  double total = 0;
  for (const TestResult* each : tests) {
    const TestResult& test = *each;
    if (scoring == Scoring::all_or_nothing && test.verdict != Verdict::AC) return 0;
    const std::int64_t cases = scoring == Scoring::cases && test.cases ? test.cases->total : 1;
    const double worth = static_cast<double>(cases) * test.worth.value_or(1);
    total += worth;
    if (test.verdict == Verdict::AC) {
      passed += worth;
    } else if (test.verdict == Verdict::WA && test.score_multiplier) {  // Partial credit.
      passed += worth * *test.score_multiplier;
    } else if (scoring == Scoring::cases && test.cases) {
      passed += static_cast<double>(std::min(test.cases->passed, cases - 1));  // A failed test never earns in full.
    }
  }
  const auto is_passed = [](const TestResult* test) { return test->verdict == Verdict::AC; };
  return total > 0 ? passed / total : static_cast<double>(std::ranges::all_of(tests, is_passed));
}

void Result::set_earned(double share) {
  earned = share;
  for (const Deduction& deduction : deductions) share -= deduction.is_certain ? deduction.cost : 0;
  score = std::max(share, 0.0);
}

}  // namespace judge
