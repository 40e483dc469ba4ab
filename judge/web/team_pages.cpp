#include "web/team_pages.h"

#include "course/decisions.h"
#include "course/store/teams.h"
#include "web/staff_pages.h"

namespace judge {
namespace {

Json people_view(Database& database, const ClassList& list, const std::vector<Person>& people) {
  Json view = Json::array();
  for (const Person& person : people) {
    const std::string name = list.member(database, person).handed.person.name;
    view.push_back({{"login", person.login}, {"who", name.empty() ? person.login : name}});
  }
  return view;
}

// After the deadline, joining a team would be a way to get its grade.
bool may_change_team(const RequestContext& context, const AssignmentView& student) {
  const Calendar of_class(student.assignment(), student.assignment().due);
  return student.assignment().teams.size > 1 &&
         (context.is_staff() ? context.may(Permission::teach) : of_class.lateness(context.now()).days == 0);
}

Person classmate_called(Database& database, const ClassList& list, const std::string& login, const Person& student) {
  const RosterEntry* entry = list.entry_for(login);
  std::optional<Person> found =
      entry != nullptr ? find_enrolled(database, list, *entry) : find_person(database, Person::Role::student, login);
  if (!found && entry != nullptr) found = add_person(database, Person::Role::student, entry->id);
  if (!found || !list.admits(database, *found) || list.holder_for(database, *found).id == student.id)
    throw HttpError(Status::bad_request, {R"(there is no other student "{}" in this assignment)", login},
                    "check their id");
  return list.holder_for(database, *found);
}

void require_room(Database& database, const ClassList& list, const Person& member, const Person& newcomer) {
  if (!list.teammates(database, newcomer).empty())
    throw HttpError(Status::conflict, {"{} is in a team already", newcomer.login}, "that one must be left first");
  if (list.teammates(database, member).size() + 1 >= list.assignment.teams.size)
    throw HttpError(Status::conflict, {"the team of {} is full", member.login});
}

// Returns what became of the student's team; empty if it is as it was.
std::string change_team(const RequestContext& context, const ClassList& list, const Person& student) {
  Database& database = context.database();
  const std::string action = context.request.field("do");
  if (action == "leave") {
    const bool has_team = !list.teammates(database, student).empty();
    leave_team(database, list.id, student.id);
    return has_team ? "out of their team" : "";
  }
  const Person other = classmate_called(database, list, std::string(trim(context.request.field("with"))), student);
  const auto is_among = [&](const std::vector<Person>& people) {
    return std::ranges::count(people, other.id, &Person::id) > 0;
  };
  if (is_among(list.teammates(database, student))) return {};
  if (action == "decline") {
    set_invitation(database, list.id, other.id, student.id, false);
    set_invitation(database, list.id, student.id, other.id, false);
    return {};
  }
  const bool is_invited = is_among(inviters_of(database, list.id, student.id));
  if (action != "invite" && !(action == "accept" && is_invited))
    throw HttpError(Status::conflict, "there is no such invitation", "ask them to invite you again");
  const auto [member, newcomer] = is_invited ? std::pair(other, student) : std::pair(student, other);
  require_room(database, list, member, newcomer);
  if (!is_invited && !context.is_staff()) {
    set_invitation(database, list.id, student.id, other.id, true);
    return {};
  }
  join_team_of(database, list.id, member.id, newcomer.id);
  return "in a team with " + other.login;
}

}  // namespace

Json team_view(const RequestContext& context, const AssignmentView& student) {
  const StudentRecord& record = student.record();
  if (!student.assignment().teams || record.person.is_staff()) return {};
  Database& database = context.database();
  const ClassList& list = student.version->list;
  const bool may_change = may_change_team(context, student);
  Json view{{"mates", people_view(database, list, record.teammates)},
            {"has_mates", !record.teammates.empty()},
            {"of", context.is_staff() ? record.work.id : ""},
            {"can_leave", may_change && !record.teammates.empty()},
            {"can_invite", may_change && record.teammates.size() + 1 < student.assignment().teams.size}};
  if (may_change && !context.is_staff()) {
    view["inviters"] = people_view(database, list, inviters_of(database, list.id, record.person.id));
    view["invitees"] = people_view(database, list, invitees_of(database, list.id, record.person.id));
  }
  return view;
}

HttpResponse post_team(RequestContext& context) {
  const AssignmentView student = context.is_staff() ? named_student(context) : context.assignment_view();
  if (!may_change_team(context, student))
    throw HttpError(Status::forbidden, "you cannot change this team now", "ask the teacher");
  Database& database = context.database();
  const ClassList& list = student.version->list;
  database.write([&] {
    const std::string outcome =
        change_team(context, list, add_person(database, Person::Role::student, student.record().person.login));
    if (!outcome.empty())
      record_decision(database, list, student.record(), {.kind = Change::Kind::team, .value = outcome},
                      context.caller->login);
  });
  return context.redirect(context.is_staff() ? student_path(list.id, student.record().work.id) : "/");
}

}  // namespace judge
