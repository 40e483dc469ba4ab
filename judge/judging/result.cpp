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
    total += static_cast<double>(cases);
    if (test.verdict == Verdict::AC) {
      passed += static_cast<double>(cases);
    } else if (test.verdict == Verdict::WA && test.score_multiplier) {  // A testlib checker's partial credit.
      passed += static_cast<double>(cases) * *test.score_multiplier;
    } else if (scoring == Scoring::cases && test.cases) {
      passed += static_cast<double>(std::min(test.cases->passed, cases - 1));  // A failed test never earns in full.
    }
  }
  return passed / total;
}

void Result::set_earned(double share) {
  earned = share;
  for (const Deduction& deduction : deductions) share -= deduction.is_certain ? deduction.cost : 0;
  score = std::max(share, 0.0);
}

}  // namespace judge
