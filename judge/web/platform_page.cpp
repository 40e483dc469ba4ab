#include "course/store/vouchers.h"
#include "lti/outbox.h"
#include "web/course_setup.h"
#include "web/forms.h"
#include "web/lti_pages.h"

namespace judge {
namespace {

constexpr std::chrono::seconds course_code_life = 24h;

std::vector<PlatformCourse> ties_of(const RequestContext& context) {
  std::vector<PlatformCourse> ties = platform_courses(context.database());
  std::erase_if(ties, [course = context.named_course()](const PlatformCourse& tie) { return tie.course != course; });
  return ties;
}

Json column_view(Database& database, const LineItem& item, const std::vector<GradeForPlatform>& grades) {
  const std::map<std::string, OwedScore> scores = latest_scores(database, item);
  std::map<std::string, std::size_t> counts;
  Json view;
  for (const GradeForPlatform& grade : grades) {
    if (!grade.score && grade.why_not.empty()) continue;
    const auto owed = grade.score ? scores.find(grade.score->subject) : scores.end();
    const bool is_current = owed != scores.end() && owed->second.points == grade.score->points;
    const OwedScore::State known = is_current ? owed->second.state : OwedScore::State::waiting;
    const char* state =
        known == OwedScore::State::sent ? "sent" : (known == OwedScore::State::refused ? "refused" : "waiting");
    ++counts[grade.score ? state : "held back"];
    if (known == OwedScore::State::sent) continue;
    view["students"].push_back({{"who", grade.name.empty() ? grade.student : grade.name},
                                {"page", student_path(item.assignment, grade.student)},
                                {"state", grade.score ? state : "held back"},
                                {"why", is_current ? owed->second.reason : grade.why_not}});
  }
  Strings parts;
  for (const auto& [state, count] : counts) parts.push_back(fmt::format("{} {}", count, state));
  view["counts"] = parts.empty() ? "No grades yet" : join(parts, ", ");
  return view;
}

Json tie_view(const RequestContext& context, const PlatformCourse& tie) {
  Database& database = context.database();
  Json view{{"tie", tie.id},
            {"name", tie.title},
            {"platform", find_platform(database, tie.platform).value_or(LtiPlatform{}).name},
            {"trouble", as_sentence(tie.trouble)}};
  std::size_t joined = 0;
  for (const Identity& who : identities_in(database, tie)) {
    if (!who.is_active || who.is_staff() || who.role == Identity::Role::none) continue;
    const std::string facts = join(words_of(fmt::format("{} {} {}", who.name, who.email, who.sourced_id)), " ");
    const Json row{{"subject", who.subject},
                   {"facts", facts.empty() ? who.subject : facts},
                   {"login", who.student == 0 ? "" : person_with_id(database, who.student).login}};
    view["people"].push_back(row);
    if (who.student == 0) view["unsure"].push_back(row);
    joined += who.student == 0 ? 0 : 1;
  }
  view.update({{"joined", counted(joined, "student")}, {"has_people", view.contains("people")}});
  const std::vector<LineItem> items = line_items_in(database, tie);
  for (const std::shared_ptr<ServedAssignment>& served : context.site.course.assignments_of(tie.course)) {
    const std::shared_ptr<AssignmentVersion> version = served->current();
    Json& shown = view["assignments"].emplace_back(Json{{"assignment", version->assignment.name}});
    for (const LineItem& item : items) {
      if (item.assignment == served->id)
        shown["columns"].push_back(column_view(database, item, grades_for_platform(database, *version, tie)));
    }
  }
  return view;
}

HttpResponse platform_page(const RequestContext& context, const std::string& code, const std::string& error) {
  const std::string course = context.named_course();
  Json view{{"title", "Platform"},
            {"course", course_name(context.site.course, course)},
            {"path", course_path(course)},
            {"code", code},
            {"error", as_sentence(error)}};
  for (const PlatformCourse& tie : ties_of(context)) view["ties"].push_back(tie_view(context, tie));
  return context.page("platform", view);
}

HttpResponse change_platform(const RequestContext& context) {
  Database& database = context.database();
  const HttpRequest& request = context.request;
  const std::string course = context.named_course();
  const std::string action = request.field("do");
  if (action == "code") {
    const std::string code = random_token();
    database.write([&] { add_voucher(database, Voucher::course_code, code, course, course_code_life); });
    return platform_page(context, code, "");
  }
  const std::vector<PlatformCourse> ties = ties_of(context);
  const auto tie =
      std::ranges::find(ties, parse_number<std::int64_t>(request.field("tie")).value_or(0), &PlatformCourse::id);
  if (tie == ties.end()) throw not_found("platform");
  database.write([&] {
    if (action == "who") say_who(context.site.course, *tie, request.field("subject"), typed_line(request, "student"));
    if (action == "untie") remove_tie(database, *tie);
    if (action != "again") return;
    read_again_at(database, *tie, 0s);
    send_again_now(database, *tie);
  });
  if (action == "who")
    record_setup(context, course, fmt::format("said who {} is on the platform", typed_line(request, "student")));
  if (action == "untie") record_setup(context, course, fmt::format(R"(untied the course from "{}")", tie->title));
  return context.redirect(course_path(course) + "/platform");
}

}  // namespace

HttpResponse get_platform(RequestContext& context) { return platform_page(context, "", ""); }

HttpResponse post_platform(RequestContext& context) {
  return or_page_again([&] { return change_platform(context); },
                       std::bind_front(platform_page, std::cref(context), ""));
}

}  // namespace judge
