#pragma once

#include "web/request_context.h"

// The marking screen is one page, whose script (pages/marking.js) calls the other two. They know a student by the
// number of their person, so that the page need hold no name.

namespace judge {

HttpResponse get_marking(RequestContext& context);
// The work of "person", or else of the next after "after" who needs marking, or is in the "group". It claims them.
HttpResponse post_show_work(RequestContext& context);
// One change. Sending it twice does no more than sending it once.
HttpResponse post_marking_step(RequestContext& context);

// The one whom the field "person" names. Throws HttpError if the caller may not mark them.
AssignmentView marked_student(const RequestContext& context);
// The points of each problem and item, and the total, as text.
Json scores_view(const AssignmentView& student);
// For the template "marking_work".
Json work_view(const RequestContext& context, const AssignmentView& student);

}  // namespace judge
