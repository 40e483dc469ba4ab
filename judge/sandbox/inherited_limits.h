#pragma once

// A program inherits the judge's hard limits (`ulimit -H`). One that is tighter than the program's own would fail it
// for what is not its doing, so these throw a Fault, with the cure.

#include "sandbox/outcome.h"

namespace judge {

// Lifts the hard limits that this process may lift. Throws for one under which no program can be trusted.
void lift_inherited_limits();

// For one run. `is_tool`: it may start processes freely, as a compiler does.
void require_room_for(const Limits& limits, bool is_tool);
void require_stack_for(Bytes memory);

// Whether this host lets a program have the same addresses in every run.
bool can_fix_addresses();

}  // namespace judge
