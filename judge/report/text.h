#pragma once

#include "judging/result.h"
#include "report/console.h"

namespace judge {

// A result as a student reads it.
std::string result_text(const Result& result, const Palette& palette);
// An input beside what was expected and what came.
std::string failing_input_text(const FailingInput& failing, const Palette& palette);

// These are shared with the pages.
const std::string& fullest_message(const Result& result);
std::string deduction_line(const Deduction& deduction);
std::string outcome_line(const Result& result);  // "3 of 4 tests passed"
std::string limits_line(const Result& result);
std::string cases_line(const TestResult& test);
std::string points_line(const GroupResult& group);  // "20 / 30"
std::string failing_input_title(const FailingInput& failing);
// The input that best shows why it failed; null if there is none.
const FailingInput* best_failing_input(const Result& result);

}  // namespace judge
