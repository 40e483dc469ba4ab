#pragma once

#include "web/request_context.h"

namespace judge {

// Whether this very form has been sent before, as it is by a reload. Call it while writing.
bool is_repeated(const RequestContext& context);
// Queues what was judged on another version, and returns how many that is.
std::int64_t start_regrade(const RequestContext& context, const AssignmentVersion& version);

HttpResponse post_link(RequestContext& context);
// With the field "hold", it takes that back.
HttpResponse post_publish(RequestContext& context);
HttpResponse post_regrade(RequestContext& context);
HttpResponse post_rejudge(RequestContext& context);
HttpResponse post_accept(RequestContext& context);
HttpResponse post_same_person(RequestContext& context);

}  // namespace judge
