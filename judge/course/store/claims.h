#pragma once

#include "course/store/people.h"

namespace judge {

// Whom each marker has open, so that no two are sent to one student. A claim lasts while its page renews it.
// `work` is the student, or the first member of their team.

// Who else has that work open.
std::optional<std::string> other_marker(Database& database, std::string_view assignment, PersonId work,
                                        PersonId marker);
// In place of the marker's last claim in this assignment. Call it while writing.
void claim_work(Database& database, std::string_view assignment, PersonId work, PersonId marker);

}  // namespace judge
