#pragma once

#include "check/check.h"
#include "compile/program.h"

namespace judge {

// Whether a testlib program ended with quitp or _pc. The exit code cannot tell: _pc(0) exits with 0, as _ok does.
bool gives_testlib_score(const Outcome& outcome);

// The verdict and score in such an ending. _pc(n) is n percent of the test. quitp gives points if the problem
// `counts_points`, and otherwise a share of `whole`, with which anything short of that is WA.
Check testlib_score(const Outcome& outcome, bool counts_points, double whole = 1);

}  // namespace judge
