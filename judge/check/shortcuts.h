#pragma once

#include "base/os/fd.h"

namespace judge {

// Quick proofs that an output matches its answer, tried before the two are read token by token.

bool same_bytes(const Fd& answer, const Fd& output);
// Whether the two are the same bytes once each run of white space is one space, and the ends are trimmed.
bool same_but_for_spacing(const Fd& answer, const Fd& output);

}  // namespace judge
