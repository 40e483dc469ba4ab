#pragma once

#include "course/store/database.h"

namespace judge {

using PersonId = std::int64_t;

struct Person {
  enum class Role { student, staff };

  PersonId id = 0;  // 0 for a student on a roster of whom nothing is stored.
  Role role = Role::student;
  std::string login;  // A student's id, or the name of one of the staff.
  std::int64_t revision = 0;

  [[nodiscard]] bool is_staff() const { return role == Role::staff; }
};

std::vector<Person> people_in_role(Database& database, Person::Role role);
Person person_with_id(Database& database, PersonId id);
std::optional<Person> find_person(Database& database, Person::Role role, std::string_view login);
// The one who is there already, or else a new one.
Person add_person(Database& database, Person::Role role, std::string_view login);

// A token is random, and only its hash is stored.
enum class Credential { link, sign_in };
constexpr std::chrono::days sign_in_life{30};

std::string random_token();
std::string add_token(Database& database, PersonId person, Credential kind);
// Ends their links and all their sign-ins.
void end_tokens(Database& database, PersonId person);
bool has_link(Database& database, PersonId person);
std::optional<Person> holder_of(Database& database, std::string_view token, Credential kind);
void end_sign_in(Database& database, std::string_view token);

}  // namespace judge
