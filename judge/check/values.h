#pragma once

#include <string_view>

#include "check/check.h"
#include "check/rules.h"

namespace judge {

// Compares only the numbers of two texts, and those of `words` that they hold, in order. 5, 5.0 and +5 are one number.
Check compare_values(std::string_view answer, std::string_view output, const Strings& words, const Rules& rules);

}  // namespace judge
