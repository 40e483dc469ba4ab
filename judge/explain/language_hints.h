#pragma once

#include "judging/result.h"
#include "problem/problem.h"
#include "source/source.h"

namespace judge {

// The slips of the family that the language's row names under `hints`.
std::vector<Hint> language_slips(const Source& source, const Language& language, const Problem& problem,
                                 const Result& result);

}  // namespace judge
