#pragma once

#include "sandbox/protocol.h"

namespace judge {

enum class Forking {
  never,
  counted,
  freely,
  counted_tool,  // With a tool's freedom in its folder, for a script that a student wrote or that runs their code.
};

// The system calls that a program may make. The others are handed to the launcher, which refuses most of them, with one
// exception: asking for more than `largest_request` of memory at once kills the program with SIGSYS.
protocol::Filter program_filter(Isolation isolation, Forking forking, Bytes largest_request, Console console);

// The calls that fail with EPERM when they are refused. The rest fail with ENOSYS, so that a runtime tries another way.
const std::vector<int>& forbidden_calls();

}  // namespace judge
