#pragma once

#include "web/request_context.h"

namespace judge {

// What a platform sends the browser to.
HttpResponse get_lti_keys(RequestContext& context);
HttpResponse get_lti_register(RequestContext& context);
HttpResponse any_lti_login(RequestContext& context);
HttpResponse post_lti_launch(RequestContext& context);

// In lti_placing.cpp: a teacher ties their course to one of ours, and picks an assignment to link to.
HttpResponse get_lti_place(RequestContext& context);
HttpResponse post_lti_place(RequestContext& context);

// In platform_page.cpp: who the platform's people are, and what became of their grades.
HttpResponse get_platform(RequestContext& context);
HttpResponse post_platform(RequestContext& context);

// In admin_page.cpp.
HttpResponse get_admin(RequestContext& context);
HttpResponse post_admin(RequestContext& context);

}  // namespace judge
