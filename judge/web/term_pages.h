#pragma once

#include "web/request_context.h"

// The path's first blank is the course.

namespace judge {

// The gradebook for the staff, and for a student how their own total adds up.
HttpResponse get_term(RequestContext& context);
HttpResponse get_term_grades(RequestContext& context);
HttpResponse get_term_upload(RequestContext& context);

}  // namespace judge
