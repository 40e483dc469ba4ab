#pragma once

#include "web/request_context.h"

namespace judge {

// These two throw HttpError unless the path's first blank is a contest that the caller may see.
AssignmentView contest_view(const RequestContext& context);
std::shared_ptr<ShownScoreboard> scoreboard_for(const RequestContext& context, const AssignmentView& own);

// With its letter, in a contest.
std::string problem_title(const Assignment& assignment, std::size_t problem);
// The data for the partial template "contest_news". Null unless it is a contest.
Json contest_news(const RequestContext& context, const AssignmentView& own);

HttpResponse get_scoreboard(RequestContext& context);
HttpResponse get_questions(RequestContext& context);
HttpResponse post_question(RequestContext& context);

// As in version 2026-01 of the ICPC Contest API.
HttpResponse api_scoreboard(RequestContext& context);
HttpResponse api_event_feed(RequestContext& context);
HttpResponse get_event_feed(RequestContext& context);

}  // namespace judge
