#pragma once

#include "web/visit.h"

namespace judge {

// The routes for programs. Their keys are public: docs/server.md lists them.
HttpResponse get_health(Visit& visit);
HttpResponse api_assignments(Visit& visit);
HttpResponse api_submit(Visit& visit);
HttpResponse api_submission(Visit& visit);

}  // namespace judge
