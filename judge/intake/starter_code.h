#pragma once

#include "intake/ownership.h"

namespace judge {

// The texts that most students handed in unchanged, beside other code. The teacher has most likely given them out.
// They point into the attempts.
std::set<std::string_view> starter_code_in(const std::map<Student, std::vector<Attempt>>& attempts);

}  // namespace judge
