#pragma once

#include "web/request_context.h"

namespace judge {

// Each is recorded under the caller's name.
HttpResponse post_extension(RequestContext& context);
HttpResponse post_mark(RequestContext& context);
HttpResponse post_link(RequestContext& context);
HttpResponse post_regrade(RequestContext& context);

}  // namespace judge
