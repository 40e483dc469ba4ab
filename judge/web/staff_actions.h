#pragma once

#include "web/request_context.h"

namespace judge {

HttpResponse post_link(RequestContext& context);
// With the field "hold", it takes that back.
HttpResponse post_publish(RequestContext& context);
HttpResponse post_regrade(RequestContext& context);
HttpResponse post_rejudge(RequestContext& context);
HttpResponse post_accept(RequestContext& context);
HttpResponse post_same_person(RequestContext& context);

}  // namespace judge
