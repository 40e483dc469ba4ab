#include "course/invitations.h"

#include <deque>

#include "base/formats/csv.h"
#include "base/log.h"
#include "base/text/unicode.h"
#include "course/store/changes.h"
#include "course/store/server_folder.h"

namespace judge {
namespace {

constexpr std::size_t longest_login = 200;

std::string checked_login(std::string_view typed) {
  std::string login(trim(typed));
  if (login.empty() || login.size() > longest_login || printable_line(login) != login)
    throw InputError(nowhere, {R"("{}" cannot be anybody's id)", clipped(typed, longest_login)},
                     {"use up to {} bytes of plain text", longest_login});
  return login;
}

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
  for (const Member& member : list.members(database)) {
    if (member.handed.person.entry == nullptr || has_link(database, member.person.id)) continue;
    const std::string login =
        member.person.id != 0 ? member.person.login : common_login(lists, list, *member.handed.person.entry);
    if (invited.add(add_person(database, Person::Role::student, login), member.handed.person.name))
      warn_of_shared_ids(lists, login, member.handed.person.name);
  }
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
    if (const RosterEntry* entry = list->entry_for(person->login)) name = entry->name;
  }
  invited.add(*person, name);
}

}  // namespace

std::optional<Person> enrol(Database& database, std::span<const ClassList* const> lists, const std::string& login) {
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

std::string issue_link(Database& database, const Person& person, const std::string& author) {
  if (has_link(database, person.id) || person.is_staff()) {
    add_change(database, {.author = author,
                          .student = person.is_staff() ? 0 : person.id,
                          .kind = Change::Kind::link,
                          .target = person.is_staff() ? person.login : ""});
  }
  const std::optional<Person> first =
      person.is_staff() ? find_person(database, Person::Role::staff, first_look_name) : std::nullopt;
  if (first) end_tokens(database, first->id);
  end_tokens(database, person.id);
  return add_token(database, person.id, Credential::link);
}

void end_links_under_other_ids(Database& database, const ClassList& list, const Person& student) {
  const RosterEntry* entry = list.entry_for(student.login);
  if (entry == nullptr) return;
  for (const Person& other : people_in_role(database, Person::Role::student)) {
    if (other.id != student.id && list.entry_for(other.login) == entry) end_tokens(database, other.id);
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

std::string invite(const std::vector<fs::path>& assignments, const fs::path& data, const Invitees& invitees,
                   const std::string& url) {
  std::deque<Assignment> loaded;
  for (const fs::path& path : assignments) loaded.push_back(Assignment::load(path));
  const bool is_for_all = invitees.students.empty() && invitees.staff.empty();
  if (is_for_all && std::ranges::all_of(loaded, &fs::path::empty, &Assignment::roster))
    throw InputError(assignments.front(), "there is no roster to invite",
                     R"(add "roster" to the assignment, or give --student ID or --staff NAME)");
  Database database = ServerFolder(data).connect();
  std::string address = url.empty() ? setting(database, "url") : checked_url(url);
  if (address.empty()) address = "http://127.0.0.1:8080";

  std::string csv = csv_line({"student", "name", "token", "link"});
  Invited invited;
  database.write([&] {
    std::deque<ClassList> owned;
    std::vector<const ClassList*> lists;
    lists.reserve(loaded.size());
    for (const Assignment& assignment : loaded)
      lists.push_back(
          &owned.emplace_back(assignment, assignment_id(assignments[owned.size()]), database, invitees.students));
    for (const ClassList* list : is_for_all ? lists : std::vector<const ClassList*>{})
      add_those_without_links(database, lists, *list, invited);
    for (const std::string& login : invitees.students) add_named_student(database, lists, login, invited);
    for (const std::string& name : invitees.staff)
      invited.add(add_person(database, Person::Role::staff, checked_login(name)), name);
    for (const auto& [person, name] : invited.people) {
      const std::string token = issue_link(database, person, "judge invite");
      csv += csv_line({person.login, printable_line(name), token, link_for(address, token)});
    }
  });
  if (invited.people.empty()) log_warning("everybody on the roster has a link; to replace one, give --student ID");
  return csv;
}

}  // namespace judge
