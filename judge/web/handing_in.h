#pragma once

#include "web/request_context.h"

namespace judge {

// Stores the request's files or pasted code as a submission, or as a trial if its field "try" says "samples" or
// "input", and queues it. It is on disk when this returns. Throws HttpError, and stores nothing, if it is not taken.
SubmissionId hand_in(const RequestContext& context);

}  // namespace judge
