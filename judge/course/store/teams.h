#pragma once

#include <set>

#include "course/store/submissions.h"

namespace judge {

// The teams that students form, and their invitations. Call what changes them while writing.
std::vector<Person> formed_teammates(Database& database, std::string_view assignment, PersonId person);
void join_team_of(Database& database, std::string_view assignment, PersonId member, PersonId newcomer);
void leave_team(Database& database, std::string_view assignment, PersonId person);

void set_invitation(Database& database, std::string_view assignment, PersonId inviter, PersonId invitee, bool stands);
std::vector<Person> inviters_of(Database& database, std::string_view assignment, PersonId invitee);
std::vector<Person> invitees_of(Database& database, std::string_view assignment, PersonId inviter);

void set_owners(Database& database, SubmissionId submission, const std::set<PersonId>& team);

// A submission counts for a team if those who handed it in are all in the team, or if the team is all among them. So
// one who joins gets the work that is there, and one who leaves keeps what was handed in together.
struct TeamWork {
  StoredSubmissions attempts;    // The latest first.
  bool has_other_teams = false;  // A member's latest work is another team's, and does not count.
};
TeamWork work_of_team(Database& database, const std::set<PersonId>& team, std::string_view assignment,
                      std::string_view problem);

}  // namespace judge
