#pragma once

#include "course/hosted/draft.h"
#include "web/request_context.h"

namespace judge {

// The one that the path names. Throws HttpError if there is none.
Draft named_draft(const RequestContext& context);
std::string draft_path(const Draft& draft);

HttpResponse get_draft(RequestContext& context);
HttpResponse post_draft(RequestContext& context);

// In draft_settings.cpp.
Json draft_settings_view(const Draft& draft, const HttpRequest& request);
void save_draft_settings(const Draft& draft, const HttpRequest& request);

// In typed_problem_page.cpp.
HttpResponse get_typed_problem(RequestContext& context);
HttpResponse post_typed_problem(RequestContext& context);
HttpResponse post_preview(RequestContext& context);

}  // namespace judge
