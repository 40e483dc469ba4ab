#pragma once

#include "course/store/people.h"
#include "intake/intake.h"

namespace judge {

// A student in one assignment, with what its file says of them.
struct ListedStudent {
  // Why their points on a problem may be wrong. Points by hand settle it.
  struct Doubt {
    std::size_t problem = 0;
    std::string reason;

    friend bool operator==(const Doubt&, const Doubt&) = default;
  };

  Person person;
  HandedIn handed;
  // Only `members` finds these, as they depend on the others' work.
  std::vector<Doubt> doubts;
  std::string may_be;  // For one who has left the roster: the id of a namesake on it who has no work.
};

// Who is in an assignment's class: its roster, or with none, the students who were invited to its course.
class ClassList {
 public:
  // Throws InputError if the assignment names a student who is in neither, nor among those about to be added.
  ClassList(const Assignment& listed, std::string its_course, Database& database, const Strings& newcomers = {});

  // All who get a row in the gradebook, which includes anyone who has work and has left the roster.
  [[nodiscard]] std::vector<ListedStudent> members(Database& database) const;
  [[nodiscard]] ListedStudent member(Database& database, const Person& person) const;
  // Two rosters may have brought one student two ids. Whichever they sign in with, they go on where their work is.
  [[nodiscard]] Person holder_for(Database& database, const Person& person) const;
  // Those of whom nothing is stored have the id 0.
  [[nodiscard]] std::vector<Person> teammates(Database& database, const Person& person) const;
  [[nodiscard]] const Strings& notices() const { return ownership_.notices; }
  [[nodiscard]] bool admits(Database& database, const Person& student) const;
  // By an id, or by another that the roster gives, such as a user name.
  [[nodiscard]] const RosterEntry* entry_for(const std::string& login) const;
  // Those of its ids that lead back to it, its main one first.
  [[nodiscard]] Strings logins_of(const RosterEntry& entry) const;
  [[nodiscard]] const Roster* roster() const {
    return ownership_.download.roster ? &*ownership_.download.roster : nullptr;
  }

  const Assignment& assignment;
  const std::string& id = assignment.id;
  const std::string course;

 private:
  [[nodiscard]] std::optional<Student> student_called(const std::string& login) const;

  const Ownership ownership_;
};

// The stored student who is this entry of the roster, under any of its ids.
std::optional<Person> find_enrolled(Database& database, const ClassList& list, const RosterEntry& entry);

}  // namespace judge
