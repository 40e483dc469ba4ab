#pragma once

#include "web/request_context.h"

namespace judge {

// For the partial template "deadline".
Json deadline_view(const AssignmentView& own, Moment now);
// What handing in now would cost, or could.
Strings warnings_before_submit(const AssignmentView& own, std::size_t problem, Moment now);

}  // namespace judge
