#include "course/invitations.h"
#include "course/roster_import.h"
#include "lms/sheet.h"
#include "lti/members.h"
#include "web/course_setup.h"
#include "web/forms.h"
#include "web/staff_actions.h"

namespace judge {
namespace {

constexpr std::size_t most_previewed = 20;

// Each teacher has their own, until they confirm it.
fs::path unconfirmed_roster(const RequestContext& context, const HostedCourse& course) {
  return course.folder / fmt::format(".roster-{}", context.caller->id) / "roster.csv";
}

Roster read_roster(const fs::path& file) {
  try {
    Roster roster = Roster::read(Sheet::load(file, ""), {});
    if (roster.entries.empty()) throw InputError(file, "it lists no students");
    return roster;
  } catch (const InputError& error) {
    throw InputError(nowhere, replace_all(error.what(), file.parent_path().native() + "/", ""));
  }
}

HttpResponse roster_page(const RequestContext& context, const std::string& error) {
  const HostedCourse course = hosted_course(context);
  const fs::path file = unconfirmed_roster(context, course);
  Json view{{"title", "Roster"},
            {"course", course_name(context.site.course, course.id)},
            {"path", course_path(course.id)},
            {"error", as_sentence(course.tidy(error))}};
  if (!fs::exists(file) || !error.empty()) return context.page("roster", view);
  const Roster roster = read_roster(file);
  Json& preview = view["preview"] = {{"count", counted(roster.entries.size(), "student")},
                                     {"digest", digest_of(read_file(file))},
                                     {"difference", roster_difference(context.database(), course.id, roster)},
                                     {"has_more", roster.entries.size() > most_previewed}};
  for (const std::string& notice : roster.notices)
    preview["notices"].push_back(replace_all(notice, file.parent_path().native() + "/", ""));
  for (const RosterEntry& entry : std::span(roster.entries).first(std::min(roster.entries.size(), most_previewed)))
    preview["entries"].push_back(
        {{"id", entry.id}, {"name", entry.name}, {"section", entry.section}, {"group", entry.group}});
  return context.page("roster", view);
}

HttpResponse change_roster(const RequestContext& context) {
  const HostedCourse course = hosted_course(context);
  const fs::path file = unconfirmed_roster(context, course);
  Fd no_edits = context.site.course.folder.lock_courses();
  if (context.request.field("do") != "confirm") {
    if (context.request.files.size() != 1) throw InputError(nowhere, "there is no file", "choose one");
    const TempDir scratch;
    write_file(scratch / "roster.csv", context.request.files.front().content);
    read_roster(scratch / "roster.csv");
    write_file(file, context.request.files.front().content);
    return context.redirect(course_path(course.id) + "/roster");
  }
  if (!fs::exists(file) || digest_of(read_file(file)) != context.request.field("digest"))
    throw HttpError(Status::conflict, "this is no longer the file that waits, so nothing was imported",
                    "look at it again");
  Json keys = course.keys();
  keys["roster"] = file.lexically_relative(course.folder).string();
  course.check(context.database(), keys);
  sync_to_disk(file);
  fs::rename(file, course.folder / "roster.csv");
  keys["roster"] = "roster.csv";
  course.save(context.database(), keys);
  no_edits.close();
  record_setup(context, course.id, "imported a roster");
  take_up_edits(context, course.id);
  return context.redirect(course_path(course.id) + "/setup");
}

Enrolment enrolment_asked_for(const RequestContext& context) {
  const HttpRequest& request = context.request;
  Enrolment enrolment{context.named_course(),
                      request.field("role") == "teacher" ? CourseRole::teacher : CourseRole::assistant,
                      {},
                      request.field("do") != "remove"};
  const std::string sections = typed_line(request, "sections");
  for (const std::string_view section : split(sections, ',')) {
    if (!trim(section).empty() && enrolment.role == CourseRole::assistant)
      enrolment.sections.emplace_back(trim(section));
  }
  return enrolment;
}

}  // namespace

Json staff_view(Database& database, const std::string& course) {
  Json view = Json::array();
  for (const auto& [person, enrolment] : staff_of(database, course)) {
    if (enrolment.is_active) view.push_back({{"name", person.login}, {"role", role_text(enrolment)}});
  }
  return view;
}

// A link opens all of somebody's courses, so one is made only for a person who is in no other.
HttpResponse change_staff(const RequestContext& context) {
  Database& database = context.database();
  const Enrolment enrolment = enrolment_asked_for(context);
  const std::string name = checked_login(context.request.field("name"));
  if (name == context.caller->login)
    throw InputError(nowhere, "you cannot change your own role", "ask another teacher");
  std::string token;
  bool keeps_link = false;
  database.write([&] {
    if (!enrolment.is_active && !find_person(database, Person::Role::staff, name)) throw not_found("person");
    const Person person = add_person(database, Person::Role::staff, name);
    const auto is_elsewhere = [&](const Enrolment& other) { return other.course != enrolment.course; };
    const bool is_known =
        is_administrator(database, person.id) || std::ranges::any_of(enrolments_of(database, person.id), is_elsewhere);
    if (is_known && !is_active_in(database, person.id, enrolment.course).has_value() &&
        context.request.field("same").empty())
      throw HttpError(Status::conflict, {R"("{}" is already on the staff of another course)", name},
                      "say that it is the same person, or give another name");
    if (is_repeated(context)) return;
    record_enrolment(database, person, enrolment, context.caller->login);
    keeps_link = enrolment.is_active && (is_known || is_from_a_platform(database, person));
    if (is_known || keeps_link) return;
    end_tokens(database, person.id);
    if (enrolment.is_active && context.site.trusted_header.empty())
      token = issue_link(database, person, context.caller->login, enrolment.course);
  });
  const std::string setup = course_path(enrolment.course) + "/setup";
  if (token.empty()) return context.redirect(keeps_link ? setup + "?kept=1" : setup);
  return context.page("new_link", {{"title", "New link"},
                                   {"student", name},
                                   {"link", link_for(context.site.url, token)},
                                   {"path", setup},
                                   {"back", "course"}});
}

HttpResponse make_links(const RequestContext& context) {
  std::vector<std::shared_ptr<AssignmentVersion>> versions;
  std::vector<const ClassList*> lists;
  for (const auto& served : context.site.course.assignments_of(context.named_course()))
    lists.push_back(&versions.emplace_back(served->current())->list);
  if (lists.empty())
    throw InputError(nowhere, "there is nothing for students to open yet", "publish an assignment first");
  std::string csv;
  context.database().write(
      [&] { csv = links_for_class(context.database(), lists, context.caller->login, context.site.url); });
  if (lines_of(csv).size() < 2)
    throw InputError(nowhere, "everybody on the roster has a link", "replace one on the student's page of a gradebook");
  return download("links.csv", csv, "text/csv; charset=utf-8");
}

HttpResponse get_roster(RequestContext& context) { return roster_page(context, ""); }

HttpResponse post_roster(RequestContext& context) {
  return or_page_again([&] { return change_roster(context); }, std::bind_front(roster_page, std::cref(context)));
}

}  // namespace judge
