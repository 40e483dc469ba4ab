#pragma once

#include "intake/ownership.h"

namespace judge {

// The files that most students handed in unchanged and under one name, beside other code. The teacher has most likely
// given them out.
std::set<const HandedFile*> starter_code_in(const std::map<Student, std::vector<Attempt>>& attempts);

}  // namespace judge
