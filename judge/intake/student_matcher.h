#pragma once

#include "lms/platform.h"

namespace judge {

using Student = std::size_t;  // A place in StudentMatcher::people.

// The students of a class: the roster's first, then whoever else turns up. It tells who a submitter is.
//
// Certain evidence is a platform's own id, an exact id, login or address, or a whole name that one student alone has.
// Anything less only proposes.
class StudentMatcher {
 public:
  struct Person {
    std::string id;
    std::string name;
    const RosterEntry* entry = nullptr;
  };
  struct Match {
    enum class Doubt {
      none,
      not_enrolled,  // They are known, and are nobody on the roster.
      unknown,       // It could be anybody's, or a group's.
      may_be_group,  // It is this student's, and perhaps also others'.
      anonymous,
    };

    std::vector<Student> students;  // If the roster has none for certain, one who is added for the purpose.
    std::string evidence;
    Doubt doubt = Doubt::none;
    std::vector<Student> proposed;
  };

  // `submitters` are all of the download's, so that two of one name are known to be two.
  StudentMatcher(const Roster* roster, Platform platform, const std::vector<const Submitter*>& submitters);

  Match identify(const Submitter& submitter);
  // By an id, as a teacher types it.
  [[nodiscard]] std::optional<Student> find(const std::string& id) const;
  Student add(const Submitter& submitter);

  [[nodiscard]] const std::vector<Person>& people() const { return people_; }

 private:
  using Students = std::vector<Student>;
  using Index = std::map<std::string, Students>;

  std::optional<Match> by_own_number(const Submitter& submitter);
  std::optional<Match> by_id_or_login(const Submitter& submitter);
  [[nodiscard]] std::optional<Match> by_group(const std::string& name) const;
  Match by_name(const Submitter& submitter);
  Match stranger(const Submitter& submitter, Match::Doubt doubt, Students proposed, std::string evidence);

  [[nodiscard]] Students with_id(const std::string& id) const;
  [[nodiscard]] Students like(const std::string& name) const;
  [[nodiscard]] bool is_name_of(const std::string& name, Student student) const;

  const Roster* roster_;
  Platform platform_;
  std::vector<Person> people_;
  Index ids_;
  Index aliases_;
  Index names_;
  Index groups_;
  Index run_together_;  // Names and ids with their punctuation dropped.
  Index words_;
  Index added_;
  std::map<std::string, Student> added_by_id_;
  std::map<std::string, std::set<std::string>> ids_by_name_;  // In the download.
};

}  // namespace judge
