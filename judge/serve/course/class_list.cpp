#include "serve/course/class_list.h"

namespace judge {
namespace {

Strings student_logins(Database& database, Strings logins) {
  for (const Person& person : people_in_role(database, Person::Role::student)) logins.push_back(person.login);
  return logins;
}

std::set<PersonId> people_with_records(Database& database, const std::string& assignment) {
  std::set<PersonId> found;
  for (Query rows = database.query("SELECT id FROM people WHERE EXISTS (SELECT 1 FROM submissions INDEXED BY "
                                   "submissions_of WHERE person = people.id AND assignment = ?1 AND kind = 0) "
                                   "OR EXISTS (SELECT 1 FROM changes WHERE student = people.id AND assignment = ?1)",
                                   assignment);
       rows.next();)
    found.insert(rows.integer(0));
  return found;
}

}  // namespace

std::string assignment_id(const fs::path& path) {
  return fs::is_directory(path) ? full_path(path).filename() : path.stem();
}

ClassList::ClassList(const Assignment& listed, std::string listed_id, Database& database, const Strings& newcomers)
    : assignment(listed),
      id(std::move(listed_id)),
      ownership_(listed, Download::of_people(student_logins(database, newcomers), listed)) {}

const RosterEntry* ClassList::entry_for(const std::string& login) const {
  const std::optional<Student> student = ownership_.matcher.find(login);
  return student ? ownership_.matcher.people()[*student].entry : nullptr;
}

bool ClassList::admits(const Person& person) const {
  return person.is_staff() || roster() == nullptr || entry_for(person.login) != nullptr;
}

Member ClassList::member(const Person& person) const {
  const std::optional<Student> student = person.is_staff() ? std::nullopt : ownership_.matcher.find(person.login);
  return {person, student ? ownership_.of(*student) : HandedIn{{person.login}}};
}

// If two stored students are one entry of the roster, the one with work has the entry, and any other with work a row
// of their own.
std::vector<Member> ClassList::members(Database& database) const {
  const std::set<PersonId> with_records = people_with_records(database, id);
  std::vector<Person> stored = people_in_role(database, Person::Role::student);
  std::stable_partition(stored.begin(), stored.end(),
                        [&](const Person& person) { return with_records.contains(person.id); });
  std::map<Student, Person> places;
  std::vector<Member> others;
  for (const Person& person : stored) {
    const std::optional<Student> student = ownership_.matcher.find(person.login);
    const bool is_placed = student && places.emplace(*student, person).second;
    if (!is_placed && (with_records.contains(person.id) || roster() == nullptr))
      others.push_back({person, {{person.login}}});
  }
  std::vector<Member> members;
  for (Student student = 0; student < ownership_.matcher.people().size(); ++student) {
    HandedIn handed = ownership_.of(student);
    const Person person = places.contains(student) ? places.at(student) : Person{.login = handed.person.id};
    if (roster() == nullptr || handed.person.entry != nullptr || with_records.contains(person.id) ||
        !handed.adjustments.empty() || !handed.marks.items.empty())
      members.push_back({person, std::move(handed)});
  }
  append(members, others);
  // Those on no roster are in the order of their ids, whenever each became known.
  const auto listed =
      std::ranges::partition_point(members, [](const Member& member) { return member.handed.person.entry != nullptr; });
  std::ranges::sort(listed, members.end(), {}, [](const Member& member) { return member.person.login; });
  return members;
}

std::optional<Person> find_enrolled(Database& database, const ClassList& list, const RosterEntry& entry) {
  Strings logins{entry.id};
  append(logins, entry.aliases);
  for (const std::string& login : logins) {
    std::optional<Person> person = find_person(database, Person::Role::student, login);
    if (person && list.entry_for(login) == &entry) return person;
  }
  for (const Person& person : people_in_role(database, Person::Role::student)) {
    if (list.entry_for(person.login) == &entry) return person;
  }
  return std::nullopt;
}

}  // namespace judge
