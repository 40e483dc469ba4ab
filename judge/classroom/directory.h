#pragma once

#include <map>

#include "classroom/platforms.h"

namespace judge {

// The students of a class: the roster's first, then whoever else turns up. It tells who a submitter is.
class Directory {
 public:
  struct Person {
    std::string id;
    std::string name;
    const RosterEntry* entry = nullptr;
  };
  struct Match {
    std::vector<std::size_t> students;
    std::vector<std::size_t> candidates;  // Roster students whom it might be, if it cannot be told.
    bool may_be_group = false;
  };

  explicit Directory(const std::optional<Roster>& roster);

  // Call it for every submitter first, so that two of one name are known to be two.
  void expect(const Submitter& submitter);
  // Someone who is not on the roster is added.
  Match identify(const Submitter& submitter, Platform platform);
  // By an id, as a teacher types it.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& id) const;
  [[nodiscard]] bool is_on_roster(const std::string& id_or_name) const;
  std::size_t add(const Submitter& submitter);

  [[nodiscard]] const std::vector<Person>& people() const { return people_; }

 private:
  using Index = std::map<std::string, std::vector<std::size_t>>;
  [[nodiscard]] std::vector<std::size_t> by_id(const std::string& id, bool aliases_too) const;
  [[nodiscard]] std::vector<std::size_t> by_name(const std::string& name) const;
  [[nodiscard]] std::vector<std::size_t> by_ids(const Submitter& submitter, Platform platform) const;

  std::optional<Platform> roster_platform_;
  std::vector<Person> people_;
  Index ids_;
  Index aliases_;
  Index names_;
  Index groups_;
  std::map<std::string, std::size_t> strangers_;
  std::map<std::string, Strings> ids_by_name_;  // In the download.
};

}  // namespace judge
