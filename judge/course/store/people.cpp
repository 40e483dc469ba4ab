#include "course/store/people.h"

#include <openssl/rand.h>

#include "base/error.h"
#include "base/store/hash.h"
#include "course/store/moment.h"

namespace judge {
namespace {

constexpr int most_sign_ins = 20;

template <typename... Values>
std::vector<Person> people_where(Database& database, const std::string& condition, const Values&... values) {
  std::vector<Person> people;
  for (Query rows = database.query("SELECT id, role, login, revision FROM people WHERE " + condition, values...);
       rows.next();)
    people.push_back({rows.integer(0), static_cast<Person::Role>(rows.integer(1)), rows.text(2), rows.integer(3)});
  return people;
}

std::optional<Person> first_of(const std::vector<Person>& people) {
  return people.empty() ? std::nullopt : std::optional(people.front());
}

}  // namespace

std::vector<Person> people_in_role(Database& database, Person::Role role) {
  return people_where(database, "role = ? ORDER BY login", role);
}

Person person_with_id(Database& database, PersonId id) { return people_where(database, "id = ?", id).at(0); }

std::optional<Person> find_person(Database& database, Person::Role role, std::string_view login) {
  return first_of(people_where(database, "role = ? AND login = ?", role, login));
}

std::string unused_login(Database& database, Person::Role role, const std::string& wanted) {
  std::string login = wanted;
  for (int number = 2; find_person(database, role, login); ++number) login = fmt::format("{}-{}", wanted, number);
  return login;
}

Person add_person(Database& database, Person::Role role, std::string_view login) {
  database.run("INSERT OR IGNORE INTO people (role, login) VALUES (?, ?)", role, login);
  return *find_person(database, role, login);
}

bool change_login(Database& database, const Person& student, const std::string& login) {
  if (const std::optional<Person> other = find_person(database, Person::Role::student, login)) {
    if (database.number(
            "SELECT EXISTS (SELECT 1 FROM submissions WHERE person = ?1 AND kind = 0) OR EXISTS (SELECT 1 FROM "
            "changes WHERE student = ?1 AND assignment != '')",
            other->id) != 0)
      return false;
    for (const char* move :
         {"UPDATE credentials SET person = ?1 WHERE person = ?2",
          "UPDATE identities SET student = ?1 WHERE student = ?2",
          "UPDATE OR IGNORE owners SET person = ?1 WHERE person = ?2",
          "UPDATE submissions SET person = ?1 WHERE person = ?2", "UPDATE changes SET student = ?1 WHERE student = ?2"})
      database.run(move, student.id, other->id);
    database.run("DELETE FROM people WHERE id = ?", other->id);
  }
  database.run("UPDATE people SET login = ?, revision = revision + 1 WHERE id = ?", login, student.id);
  return true;
}

std::string random_token() {
  std::array<unsigned char, 20> random{};
  if (::RAND_bytes(random.data(), random.size()) != 1) throw Fault("this machine gives no random numbers");
  return fmt::format("{:02x}", fmt::join(random, ""));
}

std::string add_token(Database& database, PersonId person, Credential kind, const Scope& scope) {
  std::string token = random_token();
  database.run("INSERT INTO credentials VALUES (?, ?, ?, ?, iif(?, ?, NULL))", digest_of(token), person, kind,
               Moment::now().utc.count(), scope.has_value(), scope.value_or(""));
  database.run(
      "DELETE FROM credentials WHERE rowid IN (SELECT rowid FROM credentials WHERE person = ? AND kind = ? "
      "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
      person, kind, most_sign_ins);
  return token;
}

void end_tokens(Database& database, PersonId person, const Scope& scope) {
  database.run("DELETE FROM credentials WHERE person = ? AND (? OR course = ?)", person, !scope, scope.value_or(""));
}

bool has_link(Database& database, PersonId person, const std::string& course) {
  return database.number(
             "SELECT count(*) FROM credentials WHERE person = ?1 AND kind = ?2 AND coalesce(course, ?3) = ?3", person,
             Credential::link, course) > 0;
}

Scope scope_of(Database& database, std::string_view token) {
  Query rows = database.query("SELECT course FROM credentials WHERE hash = ? AND course IS NOT NULL", digest_of(token));
  return rows.next() ? Scope(rows.text(0)) : std::nullopt;
}

std::optional<Person> holder_of(Database& database, std::string_view token, Credential kind) {
  const std::chrono::seconds oldest =
      kind == Credential::link ? 0s
                               : Moment::now().utc - (kind == Credential::sign_in ? sign_in_life : short_sign_in_life);
  return first_of(people_where(database,
                               "id = (SELECT person FROM credentials WHERE hash = ? AND kind = ? AND made >= ?)",
                               digest_of(token), kind, oldest.count()));
}

void end_sign_in(Database& database, std::string_view token) {
  database.run("DELETE FROM credentials WHERE hash = ? AND kind != ?", digest_of(token), Credential::link);
}

}  // namespace judge
