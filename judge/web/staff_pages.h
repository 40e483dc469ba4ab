#pragma once

#include "course/store/changes.h"
#include "web/visit.h"

namespace judge {

HttpResponse get_gradebook(Visit& visit);
HttpResponse get_student(Visit& visit);
HttpResponse get_report(Visit& visit);
HttpResponse get_grades(Visit& visit);
HttpResponse get_upload(Visit& visit);
HttpResponse get_feedback(Visit& visit);
HttpResponse get_queue(Visit& visit);
HttpResponse get_changes(Visit& visit);

// The one whom the field "student" names. Throws HttpError if there is none.
Enrolment named_student(const Visit& visit);
// As they are stored, and as a form shows them again.
inline std::string exact_points(std::optional<double> points) { return points ? decimal(*points, 6) : ""; }
// The data for the partial template "change_rows".
Json changes_view(Database& database, const std::vector<Change>& changes);

}  // namespace judge
