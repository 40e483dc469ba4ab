#pragma once

#include "judging/result.h"

namespace judge {

// What a student may see of a result. It is built up from nothing, so a field added to Result stays hidden.
Result visible_part(const Result& result, Feedback level);

}  // namespace judge
