#pragma once

#include "compile/program.h"
#include "judging/test_job.h"

namespace judge {

// One run of a program on one input, in the surroundings that the job gives it.
struct BatchRun {
  const TestJob& job;
  Limits limits;
  Bytes box_memory;                 // The most that it may ask for.
  Console console = Console::none;  // With one, its input is typed; see Dialogue.
  bool alone = false;

  Outcome operator()(Program& program, const Fd& input, const Fd& output) const;
};

}  // namespace judge
