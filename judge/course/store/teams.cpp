#include "course/store/teams.h"
#include <map>

namespace judge {
namespace {

std::vector<Person> people_in(Database& database, Query rows) {
  std::vector<Person> people;
  while (rows.next()) people.push_back(person_with_id(database, rows.integer(0)));
  return people;
}

std::set<PersonId> owners_of(Database& database, const StoredSubmission& submission) {
  std::set<PersonId> owners{submission.person};
  for (Query rows = database.query("SELECT person FROM owners WHERE submission = ?", submission.id); rows.next();)
    owners.insert(rows.integer(0));
  return owners;
}

}  // namespace

std::vector<Person> formed_teammates(Database& database, std::string_view assignment, PersonId person) {
  return people_in(
      database, database.query("SELECT person FROM team_members WHERE person != ?2 AND team = "
                               "(SELECT team FROM team_members WHERE assignment = ?1 AND person = ?2) ORDER BY person",
                               assignment, person));
}

void join_team_of(Database& database, std::string_view assignment, PersonId member, PersonId newcomer) {
  database.run("INSERT OR IGNORE INTO team_members VALUES (?, ?, ?)", assignment, member, random_token());
  database.run(
      "REPLACE INTO team_members SELECT assignment, ?, team FROM team_members WHERE assignment = ? AND person = ?",
      newcomer, assignment, member);
  database.run("DELETE FROM team_invitations WHERE assignment = ?1 AND ?2 IN (inviter, invitee)", assignment, newcomer);
}

void leave_team(Database& database, std::string_view assignment, PersonId person) {
  database.run("DELETE FROM team_members WHERE assignment = ? AND person = ?", assignment, person);
  database.run("DELETE FROM team_invitations WHERE assignment = ? AND inviter = ?", assignment, person);
}

void set_invitation(Database& database, std::string_view assignment, PersonId inviter, PersonId invitee, bool stands) {
  database.run(stands ? "INSERT OR IGNORE INTO team_invitations VALUES (?, ?, ?)"
                      : "DELETE FROM team_invitations WHERE assignment = ? AND inviter = ? AND invitee = ?",
               assignment, inviter, invitee);
}

std::vector<Person> inviters_of(Database& database, std::string_view assignment, PersonId invitee) {
  return people_in(database, database.query("SELECT inviter FROM team_invitations WHERE assignment = ? AND invitee = ?",
                                            assignment, invitee));
}

std::vector<Person> invitees_of(Database& database, std::string_view assignment, PersonId inviter) {
  return people_in(database, database.query("SELECT invitee FROM team_invitations WHERE assignment = ? AND inviter = ?",
                                            assignment, inviter));
}

void set_owners(Database& database, SubmissionId submission, const std::set<PersonId>& team) {
  for (const PersonId person : team) database.run("INSERT INTO owners VALUES (?, ?)", submission, person);
}

TeamWork work_of_team(Database& database, const std::set<PersonId>& team, std::string_view assignment,
                      std::string_view problem) {
  std::map<SubmissionId, StoredSubmission, std::greater<>> met;
  for (const PersonId member : team) {
    for (const StoredSubmission& sent :
         submissions_of(database, member, assignment, problem, StoredSubmission::Kind::graded))
      met.emplace(sent.id, sent);
    for (Query rows = database.query("SELECT id FROM owners CROSS JOIN submissions ON id = submission WHERE "
                                     "owners.person = ? AND assignment = ? AND problem = ?",
                                     member, assignment, problem);
         rows.next();) {
      if (!met.contains(rows.integer(0))) met.emplace(rows.integer(0), *find_submission(database, rows.integer(0)));
    }
  }
  TeamWork work;
  for (const auto& [id, submission] : met) {
    const std::set<PersonId> owners = owners_of(database, submission);
    const bool counts = std::ranges::includes(team, owners) || std::ranges::includes(owners, team);
    if (counts) work.attempts.push_back(submission);
    work.has_other_teams |= !counts && work.attempts.empty();
  }
  return work;
}

}  // namespace judge
