#pragma once

#include "web/request_context.h"

namespace judge {

// See queue/protocol.h.
HttpResponse post_beat(RequestContext& context);
HttpResponse get_order(RequestContext& context);
HttpResponse get_package_list(RequestContext& context);
HttpResponse get_package_file(RequestContext& context);
HttpResponse post_job_result(RequestContext& context);

}  // namespace judge
