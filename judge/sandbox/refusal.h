#pragma once

#include "sandbox/protocol.h"

namespace judge {

// The reply's outcome, with what was refused put into words. Calls that runtimes try and do without are left out.
Outcome with_refusals(const protocol::Reply& reply);

}  // namespace judge
