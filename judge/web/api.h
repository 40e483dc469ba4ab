#pragma once

#include "web/request_context.h"

namespace judge {

// The routes for programs. Their keys are public: docs/server.md lists them.
HttpResponse get_health(RequestContext& context);
HttpResponse api_assignments(RequestContext& context);
HttpResponse api_submit(RequestContext& context);
HttpResponse api_submission(RequestContext& context);

}  // namespace judge
