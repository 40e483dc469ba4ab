#pragma once

#include "web/request_context.h"

// A student asks about one problem or item, and the staff answer. A thread is open while the student has the last word.

namespace judge {

bool may_ask_for_regrade(const AssignmentView& own);
// Of the students whom the caller may mark.
std::size_t open_requests(const RequestContext& context, const ClassList& list);

// A student's own threads, or for the staff, all of their students'.
HttpResponse get_requests(RequestContext& context);
HttpResponse post_request(RequestContext& context);

}  // namespace judge
