#pragma once

#include "sandbox/box.h"

namespace judge {

struct Side {
  Box& box;
  Job job;
};

struct Exchange {
  Outcome submission;
  Outcome validator;
};

// Runs the two with each one's output piped to the other's input. The result does not depend on which ends first:
// the validator meets the end of its input only after it has dealt with all that the submission wrote and has asked
// for more, and its Ending says whether that happened. The caller holds a turn.
Exchange interact(Side submission, Side validator, int accepting_code);

}  // namespace judge
