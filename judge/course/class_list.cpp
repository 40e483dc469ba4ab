#include "course/class_list.h"
#include "course/roster_import.h"
#include "course/store/enrolments.h"
#include "course/store/submissions.h"
#include "course/store/teams.h"

namespace judge {
namespace {

Strings student_logins(Database& database, Strings logins) {
  for (const Person& person : people_in_role(database, Person::Role::student)) logins.push_back(person.login);
  return logins;
}

// A condition on a row of `people`, with the assignment as ?1.
const std::string has_records =
    "(EXISTS (SELECT 1 FROM submissions INDEXED BY submissions_of WHERE person = people.id AND assignment = ?1 AND "
    "kind = 0) "
    "OR EXISTS (SELECT 1 FROM changes WHERE student = people.id AND assignment = ?1))";

std::set<PersonId> people_with_records(Database& database, const std::string& assignment) {
  std::set<PersonId> found;
  for (Query rows = database.query("SELECT id FROM people WHERE " + has_records, assignment); rows.next();)
    found.insert(rows.integer(0));
  return found;
}

// A group may be a team that hands in once, or only a room; the roster does not say which.
void ask_about_groups(Database& database, const ClassList& list, std::vector<ListedStudent>& members) {
  for (std::size_t i = 0; i < list.assignment.problems.size(); ++i) {
    const std::string& problem = list.assignment.problems[i].problem.id;
    std::map<std::string, std::string> with_work;
    std::vector<ListedStudent*> without_work;
    for (ListedStudent& member : members) {
      const RosterEntry* entry = member.handed.person.entry;
      if (entry == nullptr || entry->group.empty()) continue;
      const bool lacks_work =
          submissions_of(database, member.person.id, list.id, problem, StoredSubmission::Kind::graded, 1).empty();
      if (lacks_work) without_work.push_back(&member);
      if (!lacks_work) with_work.emplace(entry->group, entry->id);
    }
    for (ListedStudent* member : without_work) {
      const auto mate = with_work.find(member->handed.person.entry->group);
      if (mate == with_work.end()) continue;
      member->doubts.push_back(
          {i, fmt::format("they have no work for {}, but {} of their group has; set \"teams: roster\", "
                          "or give them points by hand",
                          problem, mate->second)});
    }
  }
}

// An export with other ids leaves each student's work under an id that is on no roster.
void ask_about_namesakes(Database& database, const ClassList& list, const std::set<PersonId>& with_records,
                         std::vector<ListedStudent>& members) {
  std::multimap<std::string, ListedStudent*> gone;
  for (ListedStudent& member : members) {
    const StudentMatcher::Person& person = member.handed.person;
    if (list.roster() != nullptr && person.entry == nullptr && !person.name.empty())
      gone.emplace(name_in_any_order(person.name), &member);
  }
  for (ListedStudent& member : gone.empty() ? std::span<ListedStudent>() : members) {
    if (member.handed.person.entry == nullptr) continue;
    for (auto [at, end] = gone.equal_range(name_in_any_order(member.handed.person.name)); at != end; ++at) {
      const Person& old = at->second->person;
      const bool has_nothing = !with_records.contains(member.person.id);
      if (has_nothing && gone.count(at->first) == 1) at->second->may_be = member.handed.person.id;
      for (std::size_t i = 0; i < list.assignment.problems.size(); ++i) {
        const std::string& problem = list.assignment.problems[i].problem.id;
        if (has_nothing ||
            !submissions_of(database, old.id, list.id, problem, StoredSubmission::Kind::graded, 1).empty())
          member.doubts.push_back(
              {i,
               fmt::format(
                   R"({}: "{}" has their name and has work or marks, but is not on the roster; say whether that is the same person, or give the points by hand)",
                   problem, old.login)});
      }
    }
  }
}

}  // namespace

ClassList::ClassList(const Assignment& listed, std::string its_course, Database& database, const Strings& newcomers)
    : assignment(listed),
      course(std::move(its_course)),
      ownership_(listed, Download::of_people(student_logins(database, newcomers), listed)) {}

// A roster may have lost an id's leading zeros. Off it, 7 and 007 are two students.
std::optional<Student> ClassList::student_called(const std::string& login) const {
  const std::optional<Student> student = ownership_.matcher.find(login);
  if (!student) return std::nullopt;
  const StudentMatcher::Person& found = ownership_.matcher.people()[*student];
  return found.entry != nullptr || found.id == login ? student : std::nullopt;
}

const RosterEntry* ClassList::entry_for(const std::string& login) const {
  const std::optional<Student> student = ownership_.matcher.find(login);
  return student ? ownership_.matcher.people()[*student].entry : nullptr;
}

Strings ClassList::logins_of(const RosterEntry& entry) const {
  Strings logins{entry.id};
  append(logins, entry.aliases);
  std::erase_if(logins, [&](const std::string& login) { return entry_for(login) != &entry; });
  return logins;
}

bool ClassList::admits(Database& database, const Person& student) const {
  const std::optional<bool> is_active = is_active_in(database, student.id, course);
  return roster() == nullptr ? is_active.value_or(false)
                             : entry_for(student.login) != nullptr && is_active.value_or(true);
}

ListedStudent ClassList::member(Database& database, const Person& person) const {
  const std::optional<Student> student = person.is_staff() ? std::nullopt : student_called(person.login);
  ListedStudent found{person, student ? ownership_.of(*student) : HandedIn{{person.login}}};
  if (!student) found.handed.slip_days = assignment.course.slip_days;
  if (!student && assignment.course.accommodations.contains(person.login)) {
    // With no roster, they may have been invited since the files were read.
    found.handed.grant(assignment.course.accommodations.at(person.login), assignment);
  }
  if (!person.is_staff() && found.handed.person.entry == nullptr)
    found.handed.person.name = last_name_of(database, course, person.login);
  return found;
}

Person ClassList::holder_for(Database& database, const Person& person) const {
  const RosterEntry* entry = person.is_staff() ? nullptr : entry_for(person.login);
  if (entry == nullptr) return person;
  Strings logins{person.login};
  append(logins, logins_of(*entry));
  for (const std::string& login : logins) {
    const PersonId holder =
        database.number("SELECT id FROM people WHERE " + has_records + " AND role = 0 AND login = ?2", id, login);
    if (holder != 0) return person_with_id(database, holder);
  }
  return person;
}

std::vector<Person> ClassList::teammates(Database& database, const Person& person) const {
  if (!assignment.teams || person.is_staff()) return {};
  if (!assignment.teams.is_by_roster) return formed_teammates(database, id, person.id);
  std::vector<Person> mates;
  const std::optional<Student> student = student_called(person.login);
  for (const Student mate : student ? ownership_.teammates_of(*student) : std::vector<Student>{}) {
    const RosterEntry& entry = *ownership_.matcher.people()[mate].entry;
    Person& found = mates.emplace_back(Person{.login = entry.id});
    for (const std::string& login : logins_of(entry)) {
      if (const auto stored = found.id == 0 ? find_person(database, Person::Role::student, login) : std::nullopt)
        found = holder_for(database, *stored);
    }
  }
  return mates;
}

// If an edit of the roster has made one student of two who both have work, each keeps a row, and the teacher is asked.
std::vector<ListedStudent> ClassList::members(Database& database) const {
  const std::set<PersonId> with_records = people_with_records(database, id);
  std::vector<Person> stored = people_in_role(database, Person::Role::student);
  if (roster() == nullptr)
    std::erase_if(stored,
                  [&](const Person& person) { return !with_records.contains(person.id) && !admits(database, person); });
  std::stable_partition(stored.begin(), stored.end(),
                        [&](const Person& person) { return with_records.contains(person.id); });
  std::map<Student, Person> places;
  std::vector<ListedStudent> others;
  std::map<Student, std::vector<ListedStudent::Doubt>> doubts;
  for (const Person& person : stored) {
    const std::optional<Student> student = student_called(person.login);
    const bool is_placed = student && places.emplace(*student, person).second;
    if (is_placed || (!with_records.contains(person.id) && roster() != nullptr)) continue;
    others.push_back(student ? ListedStudent{person, {{person.login}}} : member(database, person));
    if (!student || roster() == nullptr) continue;
    const std::string reason =
        fmt::format(R"(they also have work in the row "{}"; look at both, and give the points by hand)", person.login);
    for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
      if (!submissions_of(database, person.id, id, assignment.problems[i].problem.id, StoredSubmission::Kind::graded, 1)
               .empty())
        doubts[*student].push_back({i, assignment.problems[i].problem.id + ": " + reason});
    }
  }
  std::vector<ListedStudent> members;
  for (Student student = 0; student < ownership_.matcher.people().size(); ++student) {
    HandedIn handed = ownership_.of(student);
    const Person person = places.contains(student) ? places.at(student) : Person{.login = handed.person.id};
    if ((roster() == nullptr && person.id != 0) || handed.person.entry != nullptr || with_records.contains(person.id) ||
        !handed.adjustments.empty() || !handed.marks.items.empty())
      members.push_back({person, std::move(handed), doubts[student]});
  }
  append(members, others);
  // Those on no roster are in the order of their ids, whenever each became known.
  const auto listed = std::ranges::partition_point(
      members, [](const ListedStudent& member) { return member.handed.person.entry != nullptr; });
  std::ranges::sort(listed, members.end(), {}, [](const ListedStudent& member) { return member.person.login; });
  for (auto other = listed; other != members.end(); ++other)
    other->handed.person.name = last_name_of(database, course, other->person.login);
  ask_about_namesakes(database, *this, with_records, members);
  if (!assignment.teams && !assignment.online.duration && !assignment.course.has_roster_teams)
    ask_about_groups(database, *this, members);
  return members;
}

std::optional<Person> find_enrolled(Database& database, const ClassList& list, const RosterEntry& entry) {
  for (const std::string& login : list.logins_of(entry)) {
    if (std::optional<Person> person = find_person(database, Person::Role::student, login)) return person;
  }
  for (const Person& person : people_in_role(database, Person::Role::student)) {
    if (list.entry_for(person.login) == &entry) return person;
  }
  return std::nullopt;
}

}  // namespace judge
