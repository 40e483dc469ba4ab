#pragma once

#include "course/store/database.h"

namespace judge {

using PersonId = std::int64_t;

// One login may stand for two of these: a member of the staff, and a student. See enrolments.h for what they may do.
struct Person {
  enum class Role { student, staff };

  PersonId id = 0;  // 0 for a student on a roster of whom nothing is stored.
  Role role = Role::student;
  std::string login;  // A student's id, or the name of one of the staff.
  std::int64_t revision = 0;

  [[nodiscard]] bool is_staff() const { return role == Role::staff; }
  friend bool operator==(const Person&, const Person&) = default;
};

std::vector<Person> people_in_role(Database& database, Person::Role role);
Person person_with_id(Database& database, PersonId id);
std::optional<Person> find_person(Database& database, Person::Role role, std::string_view login);
// `wanted`, with a number after it if somebody has that already.
std::string unused_login(Database& database, Person::Role role, const std::string& wanted);
// The one who is there already, or else a new one.
Person add_person(Database& database, Person::Role role, std::string_view login);
// Gives a student's work and links to the id `login`. Returns false if somebody else has work or marks under that.
bool change_login(Database& database, const Person& student, const std::string& login);

// A token is random, and only its hash is stored.
enum class Credential { link, sign_in, short_sign_in, launch };
// The one course that a token opens. Nothing: all of the person's.
using Scope = std::optional<std::string>;
constexpr std::chrono::days sign_in_life{30};
constexpr std::chrono::hours short_sign_in_life{12};  // A browser that restores its tabs also restores its cookies.

std::string random_token();
std::string add_token(Database& database, PersonId person, Credential kind, const Scope& scope = {});
// Ends their links and sign-ins: all of them, or those that open only this course.
void end_tokens(Database& database, PersonId person, const Scope& scope = {});
bool has_link(Database& database, PersonId person, const std::string& course);
Scope scope_of(Database& database, std::string_view token);
std::optional<Person> holder_of(Database& database, std::string_view token, Credential kind);
void end_sign_in(Database& database, std::string_view token);

}  // namespace judge
