#pragma once

#include "course/hosted/hosted_course.h"
#include "web/request_context.h"

namespace judge {

// The one that the path names. Throws HttpError if it lives in files.
HostedCourse hosted_course(const RequestContext& context);
std::string course_name(const ServedCourses& served, const std::string& course);
// Serves what has just been written to the data folder.
void take_up_edits(const RequestContext& context, const std::string& course);

HttpResponse post_course(RequestContext& context);
HttpResponse get_setup(RequestContext& context);
HttpResponse post_setup(RequestContext& context);
HttpResponse get_course_files(RequestContext& context);
HttpResponse get_as_student(RequestContext& context);

// In course_people.cpp.
Json staff_view(Database& database, const std::string& course);
HttpResponse change_staff(const RequestContext& context);
HttpResponse make_links(const RequestContext& context);
HttpResponse get_roster(RequestContext& context);
HttpResponse post_roster(RequestContext& context);

}  // namespace judge
