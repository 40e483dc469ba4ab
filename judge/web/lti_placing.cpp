#include "course/store/vouchers.h"
#include "web/course_setup.h"
#include "web/forms.h"
#include "web/lti_pages.h"

namespace judge {
namespace {

Launch stored_launch(const RequestContext& context) {
  const Json stored =
      Json::parse(voucher_value(context.database(), Voucher::launch, context.request.field("launch")).value_or("{}"));
  const std::optional<LtiPlatform> platform =
      find_platform(context.database(), stored.value("platform", std::int64_t{0}));
  if (!platform || stored.at("person") != context.caller->id)
    throw HttpError(Status::forbidden, "this page is too old", "open it again from your course");
  return {*platform, stored.at("claims")};
}

std::string placing_path(const RequestContext& context) {
  return "/lti/place?launch=" + percent_encoded(context.request.field("launch"));
}

HttpResponse placing_page(const RequestContext& context, const std::string& error) {
  const Launch launch = stored_launch(context);
  const ServedCourses& served = context.site.course;
  const std::optional<PlatformCourse> tie = find_tie(context.database(), launch.context());
  Json view{{"title", tie ? "Choose an assignment" : "Set up this course"},
            {"error", as_sentence(error)},
            {"path", placing_path(context)},
            {"course", launch.context().title}};
  if (!tie) {
    for (const Enrolment& role : context.roles) {
      if (role.role == CourseRole::teacher)
        view["own"].push_back({{"id", role.course}, {"name", course_name(served, role.course)}});
    }
    return context.page("lti_tie", view);
  }
  if (!context.may(Permission::teach, tie->course))
    throw HttpError(Status::forbidden, "this is only for a teacher of the course");
  if (!launch.is_deep_linking()) return context.redirect(course_path(tie->course) + "/setup");
  const Json key = signing_keys(context.database()).front();
  for (const std::shared_ptr<ServedAssignment>& one : served.assignments_of(tie->course)) {
    const std::shared_ptr<AssignmentVersion> version = one->current();
    view["assignments"].push_back({{"name", version->assignment.name},
                                   {"token", launch.deep_link_to(version->assignment, context.site.url, key)}});
  }
  view.update({{"return_to", text_of(launch.linking(), "deep_link_return_url")},
               {"setup", course_path(tie->course) + "/setup"}});
  return context.page("lti_choose", view);
}

std::string course_to_tie(const RequestContext& context) {
  const HttpRequest& request = context.request;
  if (request.field("do") == "create") {
    const Fd no_edits = context.site.course.folder.lock_courses();
    return HostedCourse::create(context.site.course.folder, context.database(), typed_line(request, "name"),
                                typed_line(request, "timezone"), *context.caller)
        .id;
  }
  if (request.field("do") == "own" && context.may(Permission::teach, request.field("course")))
    return request.field("course");
  const std::optional<std::string> course =
      voucher_value(context.database(), Voucher::course_code, typed_line(request, "code"));
  if (!course)
    throw InputError(nowhere, "that code has been used, or is too old", "make one on the course's page Platform");
  return *course;
}

HttpResponse tie_course(const RequestContext& context) {
  Database& database = context.database();
  const Launch launch = stored_launch(context);
  PlatformCourse tie = launch.context();
  if (find_tie(database, tie)) return context.redirect(placing_path(context));
  tie.course = course_to_tie(context);
  database.write([&] {
    end_voucher(database, typed_line(context.request, "code"));
    admit(context.site.course, store_tie(database, tie), launch.identity());
  });
  record_setup(context, tie.course, fmt::format(R"(tied the course to "{}" on {})", tie.title, launch.platform.name));
  return context.redirect(placing_path(context));
}

}  // namespace

HttpResponse get_lti_place(RequestContext& context) { return placing_page(context, ""); }

HttpResponse post_lti_place(RequestContext& context) {
  return or_page_again([&] { return tie_course(context); }, std::bind_front(placing_page, std::cref(context)));
}

}  // namespace judge
