#pragma once

#include "web/request_context.h"

namespace judge {

// One student's page for the staff. Its one form carries what each field held when the page was drawn, so that a field
// which nobody touched changes nothing, and one that somebody else has changed since is refused.
HttpResponse get_student(RequestContext& context);
HttpResponse post_student(RequestContext& context);

// For programs: each sets its fields whatever they held.
HttpResponse post_mark(RequestContext& context);
HttpResponse post_extension(RequestContext& context);

}  // namespace judge
