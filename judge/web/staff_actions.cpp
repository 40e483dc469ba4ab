#include "web/staff_actions.h"

#include "course/hosted/hosted_course.h"
#include "course/invitations.h"
#include "web/seen_submission.h"
#include "web/staff_pages.h"

namespace judge {
namespace {

void record(const RequestContext& context, const AssignmentVersion& version, Change change) {
  change.author = context.caller->login;
  change.course = version.list.course;
  change.assignment = version.list.id;
  add_change(context.database(), change);
}

// A link opens all of a student's courses, and whoever makes it can use it.
void require_all_their_courses(const RequestContext& context, const Person& student) {
  const std::vector<Enrolment> own = enrolments_of(context.database(), context.caller->id);
  for (const std::shared_ptr<ServedAssignment>& served : context.site.course.assignments()) {
    const auto teaches_it = [&](const Enrolment& role) {
      return role.course == served->listed.course && role.is_active && allows(role.role, Permission::teach);
    };
    if (std::ranges::none_of(own, teaches_it) && served->current()->list.admits(context.database(), student))
      throw HttpError(Status::forbidden, "their link would also open a course that you do not teach",
                      "ask whoever runs the server for `judge invite --student`");
  }
}

}  // namespace

// With no roster, this is also how a student is added.
HttpResponse post_link(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const ClassList& list = version->list;
  Database& database = context.database();
  const std::string login = context.request.field("student");
  const Scope scope = HostedCourse::find(context.site.course.folder, list.course) ? Scope(list.course) : std::nullopt;
  std::optional<Person> student;
  std::string token;
  try {
    database.write([&] {
      student = find_person(database, Person::Role::student, login);
      if (!student || list.roster() == nullptr) student = enrol(database, std::array{&list}, login);
      if (!student) throw not_found("student");
      if (!scope) require_all_their_courses(context, *student);
      if (is_repeated(context)) return;
      end_links_under_other_ids(database, list, *student, scope);
      token = issue_link(database, *student, context.caller->login, list.course, scope);
    });
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
  return context.page("new_link", {{"title", "New link"},
                                   {"student", student->login},
                                   {"link", token.empty() ? "" : link_for(context.site.url, token)},
                                   {"path", assignment_path(list.id)}});
}

HttpResponse post_publish(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const bool holds = !context.request.field("hold").empty();
  context.database().write([&] {
    const OnlineRules& rules = version->assignment.online;
    if ((rules.holds_marks || rules.scoreboard) &&
        published_at(context.database(), version->list.id).has_value() == holds)
      record(context, *version, {.kind = Change::Kind::published, .value = holds ? "" : "published"});
  });
  if (context.is_api()) return json_response({{"published", !Withheld::of(context.database(), version->assignment)}});
  return context.redirect(assignment_path(version->list.id) +
                          (context.request.field("thaw").empty() ? "" : "/scoreboard"));
}

HttpResponse post_regrade(RequestContext& context) {
  const std::shared_ptr<ServedAssignment> served = context.served();
  context.site.workers.refresh(*served);
  if (!served->trouble().empty())
    throw HttpError(Status::bad_request, "nothing was regraded, as the files have a mistake", "mend that first");
  const std::int64_t marked = start_regrade(context, *served->current());
  return context.redirect(fmt::format("{}?regraded={}", assignment_path(served->id), marked));
}

HttpResponse post_rejudge(RequestContext& context) {
  const SeenSubmission seen(context);
  context.database().write([&] {
    if (mark_for_rejudging(context.database(), seen.stored.id))
      record(context, *seen.own.version, {.kind = Change::Kind::regrade, .value = "1"});
  });
  context.site.workers.resume();
  return context.redirect(fmt::format("/submissions/{}", seen.stored.id));
}

HttpResponse post_accept(RequestContext& context) {
  const std::shared_ptr<ServedAssignment> served = context.served();
  for (const ServedAssignment::Held& held : served->held()) {
    if (held.package->digest != context.request.field("package")) continue;
    context.database().write([&] {
      note_served(context.database(), served->id, *held.package);
      record(context, *served->current(),
             {.kind = Change::Kind::accepted, .target = held.package->path.filename(), .value = held.reason});
    });
    context.site.workers.refresh(*served, ServedAssignment::Reload::anyway);
  }
  return context.redirect(assignment_path(served->id));
}

// Each field "same:OLD" holds the new id that the page proposed.
HttpResponse post_same_person(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  Database& database = context.database();
  Strings unmoved;
  database.write([&] {
    for (const ListedStudent& member : version->list.members(database)) {
      const std::string& old = member.person.login;
      if (member.may_be.empty() || context.request.field("same:" + old) != member.may_be) continue;
      const auto lists_them = [&](const auto& other) { return other->current()->list.entry_for(old) != nullptr; };
      if (std::ranges::any_of(context.site.course.assignments(), lists_them) ||
          !change_login(database, member.person, member.may_be)) {
        unmoved.push_back(old);
      } else {
        record(context, *version, {.kind = Change::Kind::same_person, .target = old, .value = member.may_be});
      }
    }
  });
  if (!unmoved.empty())
    throw HttpError(Status::conflict,
                    {"any others were moved, but not {}, as another roster has the old id or the new one has work",
                     join(unmoved, ", ")},
                    "add the old id to their row of the roster, or give the points by hand");
  return context.redirect(assignment_path(version->list.id));
}

bool is_repeated(const RequestContext& context) {
  const std::string once = context.request.field("once");
  if (once.empty()) return false;
  const std::string name = "form " + digest_of(once);
  const bool is_known = !setting(context.database(), name).empty();
  set_setting(context.database(), name, "sent");
  return is_known;
}

std::int64_t start_regrade(const RequestContext& context, const AssignmentVersion& version) {
  Database& database = context.database();
  std::int64_t marked = 0;
  database.write([&] {
    for (std::size_t i = 0; i < version.problems.size(); ++i)
      marked += mark_for_regrade(database, version.list.id, version.assignment.problems[i].problem.id,
                                 [&](const Digest& judged) { return !version.problems[i].is_current(judged); });
    if (marked > 0) record(context, version, {.kind = Change::Kind::regrade, .value = std::to_string(marked)});
  });
  context.site.workers.resume();
  return marked;
}

}  // namespace judge
