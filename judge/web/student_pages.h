#pragma once

#include "web/visit.h"

namespace judge {

HttpResponse get_home(Visit& visit);
HttpResponse get_problem(Visit& visit);
HttpResponse get_handout(Visit& visit);
HttpResponse post_submission(Visit& visit);
HttpResponse get_submission(Visit& visit);
HttpResponse get_submitted_file(Visit& visit);

// The data for the partial template "attempts": a page of one person's, the latest first.
Json attempts_view(const Visit& visit, const Enrolment& enrolment, std::size_t problem);

}  // namespace judge
