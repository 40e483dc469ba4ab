#pragma once

#include "judging/result.h"
#include "problem/problem.h"
#include "source/source.h"

namespace judge {

// The classic slips that this result and this source are evidence of.
std::vector<Hint> classic_slips(const Source& source, const Language& language, const Problem& problem,
                                const Result& result);

// It gives way to one that says more.
constexpr const char* larger_inputs_hint =
    "It passes the smaller inputs and fails only larger ones. Look at the sizes of arrays and the types of numbers, "
    "and at how the time grows.";

}  // namespace judge
