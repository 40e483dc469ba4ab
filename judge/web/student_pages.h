#pragma once

#include "web/request_context.h"

namespace judge {

HttpResponse get_home(RequestContext& context);
HttpResponse get_problem(RequestContext& context);
HttpResponse get_problem_again(RequestContext& context);  // From the address that a form was sent to.
HttpResponse post_start(RequestContext& context);
HttpResponse get_handout(RequestContext& context);
HttpResponse post_submission(RequestContext& context);
HttpResponse get_submission(RequestContext& context);
HttpResponse get_submitted_file(RequestContext& context);

// The data for the partial template "attempts": a page of one person's, the latest first.
Json attempts_view(const RequestContext& context, const AssignmentView& own, std::size_t problem);

}  // namespace judge
