#pragma once

#include "web/request_context.h"

namespace judge {

// In Prometheus' text format.
HttpResponse get_metrics(RequestContext& context);
// The same figures, and the workers, for the Queue page.
Json operators_view(const RequestContext& context);

}  // namespace judge
