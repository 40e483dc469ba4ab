#include "web/request_context.h"

#include "base/text/unicode.h"
#include "course/hosted/hosted_course.h"
#include "course/roster_import.h"
#include "report/html.h"
#include "web/assets.h"
#include "web/identity.h"

namespace judge {
namespace {

constexpr const char* no_course_in_paths = "-";  // For the assignments that are in no course file.

std::string callers_name(const RequestContext& context) {
  const Person& caller = *context.caller;
  for (const auto& served :
       caller.is_staff() ? std::vector<std::shared_ptr<ServedAssignment>>{} : context.site.course.assignments()) {
    const std::shared_ptr<AssignmentVersion> version = served->current();
    const RosterEntry* entry =
        context.person_in(version->list.course) ? version->list.entry_for(caller.login) : nullptr;
    if (entry != nullptr && !entry->name.empty()) return entry->name;
  }
  const std::string name = context.scope ? last_name_of(context.database(), *context.scope, caller.login) : "";
  return name.empty() ? caller.login : name;
}

}  // namespace

AssignmentView::AssignmentView(Database& database, std::shared_ptr<AssignmentVersion> met, const ListedStudent& member,
                               Reader reader)
    : version(std::move(met)),
      hidden(reader == Reader::student ? Withheld::of(database, version->assignment) : Withheld{}),
      standing(hidden ? std::make_shared<const StudentStanding>(version->work_out_standing(database, member, hidden))
                      : version->standing(database, member)),
      calendar(standing->record.calendar(version->assignment)) {}

StoredSubmissions AssignmentView::attempts(Database& database, std::size_t problem) const {
  StoredSubmissions all = record().attempts(database, assignment(), problem);
  if (hidden.results) std::ranges::for_each(all, &StoredSubmission::withhold_result);
  return all;
}

std::optional<std::int64_t> AssignmentView::submissions_left(std::size_t problem) const {
  const std::optional<std::int64_t> most = assignment().online.most_submissions;
  if (!most || record().person.is_staff()) return std::nullopt;
  return std::max<std::int64_t>(0, *most - record().problems[problem].used);
}

std::string AssignmentView::earned_by(const StoredSubmission& submission, std::size_t problem) const {
  if (!submission.score || submission.is_trial() || hidden.results) return {};
  const std::optional<StoredSubmission>& counted = record().problems[problem].counted;
  const bool counts = counted && counted->id == submission.id;
  return points_of(
      counts ? standing->cells[problem].points : points_by_itself(submission, record(), assignment(), problem),
      assignment().problems[problem].points);
}

std::string AssignmentView::path() const { return assignment_path(version->list.id); }

std::string AssignmentView::path_of(std::size_t problem) const {
  return path() + "/problems/" + percent_encoded(assignment().problems[problem].problem.id);
}

std::string RequestContext::path() const { return site.path_within(request.path).substr(mount.prefix.size()); }

bool RequestContext::admits(const ClassList& list, const Person& person) const {
  return (mount.viewed_course && mount.viewed_student.empty()) || list.admits(database(), person);
}

bool RequestContext::may(Permission permission) const {
  return allows(CourseRole::student, permission) || (is_administrator && permission >= Permission::open_course) ||
         std::ranges::any_of(roles, [&](const Enrolment& role) { return allows(role.role, permission); });
}

bool RequestContext::may(Permission permission, const std::string& course) const {
  return std::ranges::any_of(
      roles, [&](const Enrolment& role) { return role.course == course && allows(role.role, permission); });
}

bool RequestContext::may_mark(const ClassList& list, const Person& student) const {
  const auto role = std::ranges::find(roles, list.course, &Enrolment::course);
  if (role == roles.end()) return false;
  if (role->role == CourseRole::teacher || student.id == caller->id) return true;
  if (student.is_staff()) return false;
  const RosterEntry* entry = list.entry_for(student.login);
  const auto is_theirs = [&](const std::string& section) {
    return entry != nullptr && same_ignoring_case(section, entry->section);
  };
  return role->sections.empty() || std::ranges::any_of(role->sections, is_theirs);
}

std::optional<Person> RequestContext::person_in(const std::string& course) const {
  if (scope && scope != course) return std::nullopt;
  if (!caller->is_staff() || may(Permission::mark, course)) return caller;
  return is_vouched ? vouched_student(*this, caller->login) : std::nullopt;
}

void RequestContext::enter(const std::string& course) {
  const std::optional<Person> person = person_in(course);
  if (!person) throw not_found("page");
  caller = person;
  std::erase_if(roles, [&](const Enrolment& role) { return role.course != course; });
}

AssignmentView RequestContext::view_of(std::shared_ptr<AssignmentVersion> version, const Person& person) const {
  const ListedStudent member = version->list.member(database(), version->list.holder_for(database(), person));
  return {database(), std::move(version), member,
          person.is_staff() ? AssignmentView::Reader::staff : AssignmentView::Reader::student};
}

std::vector<AssignmentView> RequestContext::assignment_views() const {
  std::vector<AssignmentView> seen;
  for (const std::shared_ptr<ServedAssignment>& served : site.course.assignments()) {
    const std::shared_ptr<AssignmentVersion> version = served->current();
    const ClassList& list = version->list;
    const std::optional<Person> person = person_in(list.course);
    if (person &&
        (person->is_staff() || (admits(list, *person) && Calendar(version->assignment, {}).has_opened(now()))))
      seen.push_back(view_of(version, *person));
  }
  return seen;
}

std::shared_ptr<ServedAssignment> RequestContext::served() const {
  std::shared_ptr<ServedAssignment> found = site.course.find(parts.at(0));
  const std::optional<Person> person = found ? person_in(found->listed.course) : std::nullopt;
  if (!person || !(person->is_staff() || admits(found->current()->list, *person))) throw not_found("assignment");
  return found;
}

AssignmentView RequestContext::assignment_view() const {
  AssignmentView made = view_before_start();
  if (!made.record().has_started)
    throw HttpError(Status::forbidden, "you have not started this timed assignment",
                    "start it on the list of assignments");
  return made;
}

AssignmentView RequestContext::view_before_start() const {
  AssignmentView made = view_of(served()->current(), *caller);
  if (!is_staff() && !made.calendar.has_opened(now()))
    throw HttpError(Status::forbidden, "the assignment has not opened yet", "come back when it has");
  return made;
}

std::string RequestContext::named_course() const {
  std::string course = parts.at(0) == no_course_in_paths ? "" : parts.at(0);
  const std::optional<Person> person = person_in(course);
  const auto takes_them = [&](const auto& served) { return admits(served->current()->list, *person); };
  if (!person || !(person->is_staff() || std::ranges::any_of(site.course.assignments_of(course), takes_them)))
    throw not_found("course");
  return course;
}

std::size_t RequestContext::problem_in(const AssignmentVersion& version) const {
  const std::optional<std::size_t> problem = version.problem_called(parts.at(1));
  if (!problem)
    throw HttpError(Status::not_found, "the assignment has no such problem",
                    suggestion(parts.at(1), version.assignment.problem_ids()));
  return *problem;
}

Json RequestContext::frame() const {
  Json view{{"base", base()}, {"assets", assets_version()}, {"form_token", form_token}, {"is_staff", is_staff()}};
  view["has_proxy"] = !site.trusted_header.empty();
  if (!caller) return view;
  view["caller"] = callers_name(*this);
  view["can_sign_out"] = !form_token.empty() && mount.prefix.empty();
  view["is_administrator"] = is_administrator;
  if (mount.viewed_course) view["own_view"] = site.base + mount.in_frame + course_path(*mount.viewed_course) + "/setup";
  view["is_shared"] = is_on_shared_computer(*this);
  const auto add_trouble = [&](const std::string& what, const std::string& trouble) {
    if (!trouble.empty()) view["troubles"].push_back({{"troubled", what}, {"trouble", trouble}});
  };
  const auto teaches_from_files = [&](const Enrolment& role) {
    return role.role == CourseRole::teacher && !HostedCourse::find(site.course.folder, role.course);
  };
  if (is_administrator || std::ranges::any_of(roles, teaches_from_files))
    add_trouble("the server", site.course.trouble());
  for (const Enrolment& role : roles)
    add_trouble(role.course, role.role == CourseRole::teacher ? site.course.trouble_of_hosted(role.course) : "");
  for (const std::shared_ptr<ServedAssignment>& served : site.course.assignments()) {
    if (!may(Permission::teach, served->listed.course)) continue;
    add_trouble(served->id, served->trouble());
    for (const ServedAssignment::Held& held : served->held())
      view["held"].push_back({{"reason", held.reason},
                              {"package", held.package->digest},
                              {"action", assignment_path(served->id) + "/accept"}});
  }
  return view;
}

HttpResponse RequestContext::page(const std::string& name, Json view) const {
  view.update(frame());
  return {.body = render_page(name, view)};
}

HttpResponse RequestContext::live_page(const std::string& name, const std::string& part, Json view) const {
  return page(wants_only_the_live_part() ? part : name, std::move(view));
}

HttpResponse RequestContext::redirect(const std::string& to) const {
  return {.status = Status::see_other, .headers = {{"Location", base() + to}}};
}

std::string assignment_path(const std::string& assignment) { return "/assignments/" + percent_encoded(assignment); }

std::string course_path(const std::string& course) {
  return "/courses/" + (course.empty() ? no_course_in_paths : percent_encoded(course));
}

std::string student_path(const std::string& assignment, const std::string& student) {
  return assignment_path(assignment) + "/student?student=" + percent_encoded(student);
}

std::string as_typed(std::string_view text) { return printable(trim(replace_all(text, "\r\n", "\n"))); }

HttpError not_found(std::string_view what) {
  return {Status::not_found, {"there is no such {} for you", what}, "check the address"};
}

HttpResponse json_response(const Json& json, Status status) { return {status, "application/json", dump(json) + "\n"}; }

HttpResponse download(const std::string& name, std::string content, std::string type) {
  return {Status::ok,
          std::move(type),
          std::move(content),
          {{"Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(name)}}};
}

std::string points_of(std::optional<double> points, double most) {
  return fmt::format("{} / {}", points ? points_text(points) : "–", points_text(most));
}

std::string as_sentence(std::string text) {
  if (text.empty()) return text;
  const bool starts_with_a_name = contains(text.substr(0, text.find(' ')), ".");
  if (text.front() >= 'a' && text.front() <= 'z' && !starts_with_a_name)
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text.ends_with('?') || text.ends_with('.') ? text : text + ".";
}

}  // namespace judge
