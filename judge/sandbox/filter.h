#pragma once

#include "sandbox/protocol.h"

namespace judge {

// The system calls that a launcher and its programs may make. Any other fails with ENOSYS or EPERM, with one
// exception: asking for more than `largest_request` of memory at once kills the program with SIGSYS.
protocol::Filter standing_filter(Isolation isolation, bool forks, Bytes largest_request);

// Takes away what only the launcher needs: other processes, signals to them, and ways to slip out of its reach.
protocol::Filter program_filter(Isolation isolation, bool forks);

}  // namespace judge
