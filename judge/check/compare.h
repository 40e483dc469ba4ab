#pragma once

#include "base/os/fd.h"
#include "check/check.h"
#include "check/rules.h"

namespace judge {

// The package format's default comparison, token by token and in constant memory. Where the answer labels its cases,
// each is judged on its own, so one missing or extra line does not make the later ones wrong.
Check compare(const Fd& answer, const Fd& output, const Rules& rules);

}  // namespace judge
