#pragma once

#include "course/store/changes.h"
#include "web/request_context.h"

namespace judge {

HttpResponse get_gradebook(RequestContext& context);
HttpResponse get_report(RequestContext& context);
HttpResponse get_grades(RequestContext& context);
HttpResponse get_upload(RequestContext& context);
HttpResponse get_feedback(RequestContext& context);
HttpResponse get_queue(RequestContext& context);
HttpResponse get_changes(RequestContext& context);

// The one whom the field "student" names. Throws HttpError if the caller may mark no such student.
AssignmentView named_student(const RequestContext& context);
// As they are stored, and as a form shows them again.
inline std::string exact_points(std::optional<double> points) { return points ? decimal(*points, 6) : ""; }
// The data for the partial template "change_rows".
Json changes_view(Database& database, const std::vector<Change>& changes);

}  // namespace judge
