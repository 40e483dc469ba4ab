#pragma once

#include "serve/store/changes.h"
#include "serve/web/visit.h"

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
std::string student_path(const std::string& assignment, const std::string& student);
// The data for the partial template "change_rows".
Json changes_view(Database& database, const std::vector<Change>& changes);

}  // namespace judge
