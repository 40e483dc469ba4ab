#pragma once

#include "base/verdict.h"
#include "source/language.h"

namespace judge {

// How far a program may run on past its time limit.
enum class Overrun { full, brief };

// The limits that a run is judged by, and the looser ones at which the sandbox stops it.
struct RunLimits {
  RunLimits(Duration time, Bytes memory, Bytes output, const Allowance& allowance, Overrun overrun = Overrun::full);

  Limits judged;
  Limits enforced;  // A program may run on for a while, which shows whether it was close.
};

struct RunVerdict {
  Verdict verdict = Verdict::AC;  // AC: nothing is wrong with the run, and its output decides.
  std::string message;
};

// What is known of a program, beyond one run, that tells a lack of memory from a crash.
struct MemorySigns {
  Strings complaints;  // What its runtime writes when its heap or stack is used up.
  Bytes static_data;
};

// The order of precedence of verdicts is here and nowhere else.
RunVerdict run_verdict(const RunLimits& limits, const Outcome& outcome, const MemorySigns& signs = {});

// The same for a test that may ask for an exit code other than 0.
RunVerdict run_verdict(const RunLimits& limits, const Outcome& outcome, const MemorySigns& signs, int exit_code);

// Whether other work on the machine may have caused a TLE, so that it must be confirmed alone.
bool needs_quiet_rerun(const RunLimits& limits, const Outcome& outcome);
// Whether the time is so close to the limit that another run could fall on the other side.
bool is_near_limit(const RunLimits& limits, const Outcome& outcome);

}  // namespace judge
