#include "course/invitations.h"

#include <deque>

#include "base/formats/csv.h"
#include "base/log.h"
#include "base/text/unicode.h"
#include "course/store/changes.h"
#include "course/store/enrolments.h"
#include "course/store/server_folder.h"

namespace judge {
namespace {

constexpr std::size_t longest_login = 200;

// Of the ids that a roster gives a student, the one that most of the rosters know, so that one link serves for all.
std::string common_login(std::span<const ClassList* const> lists, const ClassList& own, const RosterEntry& entry) {
  const Strings logins = own.logins_of(entry);
  const auto known_to = [&](const std::string& login) {
    return std::ranges::count_if(lists, [&](const ClassList* list) { return list->entry_for(login) != nullptr; });
  };
  return logins.empty() ? entry.id : *std::ranges::max_element(logins, {}, known_to);
}

void warn_of_shared_ids(std::span<const ClassList* const> lists, const std::string& login, const std::string& name) {
  const Strings words = words_of(name);
  for (const ClassList* list : lists) {
    const RosterEntry* other = list->entry_for(login);
    const auto is_shared = [&](const std::string& word) { return contains(folded(other->name), folded(word)); };
    if (other != nullptr && !other->name.empty() && !words.empty() && std::ranges::none_of(words, is_shared))
      log_warning(fmt::format(
          R"("{}" is the id of both {} and {}, who get one link; if they are two people, give them different ids)",
          login, name, other->name));
  }
}

// Each once, in the order in which they were first added.
class Invited {
 public:
  bool add(const Person& person, const std::string& name) {
    const bool is_new = seen_.insert(person.id).second;
    if (is_new) people.emplace_back(person, name);
    return is_new;
  }

  std::vector<std::pair<Person, std::string>> people;

 private:
  std::set<PersonId> seen_;
};

void add_those_without_links(Database& database, const std::vector<const ClassList*>& lists, const ClassList& list,
                             Invited& invited) {
  for (const ListedStudent& member : list.members(database)) {
    if (member.handed.person.entry == nullptr || has_link(database, member.person.id, list.course) ||
        !list.admits(database, member.person))
      continue;
    const std::string login =
        member.person.id != 0 ? member.person.login : common_login(lists, list, *member.handed.person.entry);
    const Person person = add_person(database, Person::Role::student, login);
    set_enrolment(database, person.id, {list.course});
    if (invited.add(person, member.handed.person.name)) warn_of_shared_ids(lists, login, member.handed.person.name);
  }
}

std::string address_for_links(Database& database, const std::string& url) {
  const std::string address = url.empty() ? setting(database, "url") : checked_url(url);
  return address.empty() ? "http://127.0.0.1:8080" : address;
}

std::string links_csv(const Invited& invited, const std::string& url,
                      const std::function<std::string(const Person&)>& token_for) {
  std::string csv = csv_line({"student", "name", "token", "link"});
  for (const auto& [person, name] : invited.people) {
    const std::string token = token_for(person);
    csv += csv_line({person.login, printable_line(name), token, link_for(url, token)});
  }
  return csv;
}

void add_named_student(Database& database, const std::vector<const ClassList*>& lists, const std::string& login,
                       Invited& invited) {
  const std::optional<Person> person = enrol(database, lists, login);
  if (!person)
    throw InputError(lists.front()->assignment.roster, {R"(there is no student "{}")", login},
                     "check the id, or add them to the roster");
  std::string name;
  for (const ClassList* list : lists) {
    end_links_under_other_ids(database, *list, *person);
    if (list->roster() == nullptr || list->entry_for(person->login) != nullptr)
      set_enrolment(database, person->id, {list->course});
    if (const RosterEntry* entry = list->entry_for(person->login)) name = entry->name;
  }
  invited.add(*person, name);
}

std::optional<Person> find_or_add_student(Database& database, std::span<const ClassList* const> lists,
                                          const std::string& login) {
  const std::string id = checked_login(login);
  for (const ClassList* list : lists) {
    const RosterEntry* entry = list->entry_for(id);
    if (entry == nullptr) continue;
    const std::optional<Person> known = find_enrolled(database, *list, *entry);
    return known ? *known : add_person(database, Person::Role::student, common_login(lists, *list, *entry));
  }
  if (std::ranges::all_of(lists, [](const ClassList* list) { return list->roster() != nullptr; })) return std::nullopt;
  for (const Person& person : people_in_role(database, Person::Role::student)) {
    if (same_ignoring_case(person.login, id)) return person;
  }
  return add_person(database, Person::Role::student, id);
}

void add_staff(Database& database, const std::set<std::string>& courses, const std::string& name, Enrolment enrolment,
               Invited& invited) {
  const Person person = add_person(database, Person::Role::staff, checked_login(name));
  for (const std::string& course : courses) {
    enrolment.course = course;
    record_enrolment(database, person, enrolment, "judge invite");
  }
  if (enrolment.role != CourseRole::teacher) make_administrator(database, person.id, false);
  invited.add(person, name);
}

void require_known_sections(const std::vector<const ClassList*>& lists, const Strings& sections) {
  Strings known;
  for (const ClassList* list : lists) {
    for (const RosterEntry& entry :
         list->roster() != nullptr ? std::span(list->roster()->entries) : std::span<const RosterEntry>()) {
      if (!entry.section.empty() && !has(known, entry.section)) known.push_back(entry.section);
    }
  }
  for (const std::string& section : sections) {
    if (std::ranges::none_of(known, [&](const std::string& other) { return same_ignoring_case(other, section); }))
      throw InputError(lists.front()->assignment.roster, {R"(no student is in the section "{}")", section},
                       known.empty() ? R"(give the roster a column "section")" : suggestion(section, known));
  }
}

// One name can be both on the staff and a student. The staff's role goes first, as it may have been given by mistake.
void remove_person(Database& database, const std::vector<const ClassList*>& lists, const std::set<std::string>& courses,
                   const std::string& name) {
  std::optional<Person> person = find_person(database, Person::Role::staff, name);
  const auto is_in = [&](const std::string& course) {
    return is_active_in(database, person->id, course).value_or(false);
  };
  if (!person || std::ranges::none_of(courses, is_in)) {
    const bool is_listed =
        std::ranges::any_of(lists, [&](const ClassList* list) { return list->entry_for(name) != nullptr; });
    person =
        is_listed ? find_or_add_student(database, lists, name) : find_person(database, Person::Role::student, name);
  }
  if (!person) throw InputError(nowhere, {R"(there is nobody called "{}" in the course)", name}, "check the name");
  for (const std::string& course : courses)
    record_enrolment(database, *person,
                     {course, person->is_staff() ? CourseRole::assistant : CourseRole::student, {}, false},
                     "judge invite");
  make_administrator(database, person->id, false);
  for (const ClassList* list : person->is_staff() ? std::vector<const ClassList*>{} : lists)
    end_links_under_other_ids(database, *list, *person);
  if (std::ranges::none_of(enrolments_of(database, person->id), &Enrolment::is_active))
    end_tokens(database, person->id);
  log_warning(
      fmt::format("{} is removed{}; their work and marks are kept", name, person->is_staff() ? " from the staff" : ""));
}

void change_named_people(Database& database, const std::vector<const ClassList*>& lists,
                         const std::set<std::string>& courses, const Invitees& invitees, Invited& invited) {
  for (const std::string& login : invitees.students) add_named_student(database, lists, login, invited);
  require_known_sections(lists, invitees.sections);
  for (const std::string& course : courses) enrol_administrators(database, course);
  for (const std::string& name : invitees.staff)
    add_staff(database, courses, name, {.role = CourseRole::teacher}, invited);
  for (const std::string& name : invitees.assistants)
    add_staff(database, courses, name, {.role = CourseRole::assistant, .sections = invitees.sections}, invited);
  for (const std::string& name : invitees.removed) remove_person(database, lists, courses, name);
}

}  // namespace

std::string checked_login(std::string_view typed) {
  std::string login(trim(typed));
  if (login.empty() || login.size() > longest_login || printable_line(login) != login)
    throw InputError(nowhere, {R"("{}" cannot be anybody's id)", clipped(typed, longest_login)},
                     {"use up to {} bytes of plain text", longest_login});
  return login;
}

std::string role_text(const Enrolment& enrolment) {
  if (enrolment.role != CourseRole::assistant) return enrolment.role == CourseRole::teacher ? "a teacher" : "a student";
  return "an assistant" + (enrolment.sections.empty() ? "" : " for " + join(enrolment.sections, ", "));
}

void record_enrolment(Database& database, const Person& person, const Enrolment& enrolment, const std::string& author) {
  set_enrolment(database, person.id, enrolment);
  add_change(database, {.author = author,
                        .kind = Change::Kind::enrolment,
                        .target = person.login,
                        .value = enrolment.is_active ? role_text(enrolment) : "",
                        .course = enrolment.course});
}

std::string links_for_class(Database& database, const std::vector<const ClassList*>& lists, const std::string& author,
                            const std::string& url) {
  Invited invited;
  for (const ClassList* list : lists) add_those_without_links(database, lists, *list, invited);
  const std::string& course = lists.front()->course;
  return links_csv(invited, url,
                   [&](const Person& person) { return issue_link(database, person, author, course, course); });
}

std::string invite_administrator(const fs::path& data, const std::string& name, const std::string& url) {
  Database database = ServerFolder(data).connect();
  std::string csv;
  database.write([&] {
    Invited invited;
    invited.add(add_person(database, Person::Role::staff, checked_login(name)), name);
    make_administrator(database, invited.people.front().first.id, true);
    csv = links_csv(invited, address_for_links(database, url),
                    [&](const Person& person) { return issue_link(database, person, "judge invite", ""); });
  });
  return csv;
}

std::optional<Person> enrol(Database& database, std::span<const ClassList* const> lists, const std::string& login) {
  std::optional<Person> person = find_or_add_student(database, lists, login);
  for (const ClassList* list : lists) {
    if (person && list->roster() == nullptr && !is_active_in(database, person->id, list->course).has_value())
      set_enrolment(database, person->id, {list->course});
  }
  return person;
}

std::string issue_link(Database& database, const Person& person, const std::string& author, const std::string& course,
                       const Scope& scope) {
  if (has_link(database, person.id, course) || person.is_staff()) {
    add_change(database, {.author = author,
                          .student = person.is_staff() ? 0 : person.id,
                          .kind = Change::Kind::link,
                          .target = person.is_staff() ? person.login : "",
                          .course = course});
  }
  const std::optional<Person> first =
      person.is_staff() ? find_person(database, Person::Role::staff, first_look_name) : std::nullopt;
  if (first) end_tokens(database, first->id);
  end_tokens(database, person.id, scope);
  return add_token(database, person.id, Credential::link, scope);
}

void end_links_under_other_ids(Database& database, const ClassList& list, const Person& student, const Scope& scope) {
  const RosterEntry* entry = list.entry_for(student.login);
  if (entry == nullptr) return;
  for (const Person& other : people_in_role(database, Person::Role::student)) {
    if (other.id != student.id && list.entry_for(other.login) == entry) end_tokens(database, other.id, scope);
  }
}

std::string checked_url(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  const auto is_plain = [](char c) { return is_name_char(c) || contains(":/.-~[]", {&c, 1}); };
  if (!(url.starts_with("http://") || url.starts_with("https://")) || !std::ranges::all_of(url, is_plain))
    throw InputError(nowhere, {R"("{}" is not a server's address)", url.substr(0, url.find('#'))},
                     "write it as https://judge.example.edu");
  return url;
}

std::string invite(const std::vector<ListedAssignment>& assignments, const fs::path& data, const Invitees& invitees,
                   const std::string& url) {
  std::deque<Assignment> loaded;
  std::set<std::string> courses;
  for (const ListedAssignment& listed : assignments) {
    loaded.push_back(Assignment::load(listed.path, listed.defaults));
    courses.insert(listed.course);
  }
  if (!invitees.sections.empty() && invitees.assistants.empty())
    throw InputError(nowhere, "--section needs --assistant NAME");
  if (!ServerFolder::is_one(data) && !invitees.removed.empty())
    throw InputError(data, "it is not a server's data folder", "give the folder that is served");
  const bool is_for_all = invitees.names_nobody();
  if (is_for_all && std::ranges::all_of(loaded, &fs::path::empty, &Assignment::roster))
    throw InputError(assignments.front().path, "there is no roster to invite",
                     R"(add "roster" to the assignment, or give --student ID or --staff NAME)");
  const bool is_new = !ServerFolder::is_one(data);
  Database database = ServerFolder(data).connect();
  if (is_new)
    log_warning(
        fmt::format("{} is a new data folder, so these links work only on a server that has it", data.string()));
  const std::string address = address_for_links(database, url);
  std::string csv;
  Invited invited;
  database.write([&] {
    std::deque<ClassList> owned;
    std::vector<const ClassList*> lists;
    lists.reserve(loaded.size());
    for (const Assignment& assignment : loaded)
      lists.push_back(&owned.emplace_back(assignment, assignments[owned.size()].course, database, invitees.students));
    for (const ClassList* list : is_for_all ? lists : std::vector<const ClassList*>{})
      add_those_without_links(database, lists, *list, invited);
    change_named_people(database, lists, courses, invitees, invited);
    csv = links_csv(invited, address, [&](const Person& person) {
      return issue_link(database, person, "judge invite", *courses.begin());
    });
  });
  if (is_for_all && invited.people.empty())
    log_warning("everybody on the roster has a link; to replace one, give --student ID");
  return csv;
}

}  // namespace judge
