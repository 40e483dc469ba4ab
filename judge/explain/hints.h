#pragma once

#include "judging/result.h"
#include "problem/problem.h"
#include "source/source.h"

namespace judge {

// The classic slips that this result and this source are evidence of.
std::vector<Hint> classic_slips(const Source& source, const Language& language, const Problem& problem,
                                const Result& result);

}  // namespace judge
