#pragma once

#include <span>

#include "course/class_list.h"

namespace judge {

// Stores the names on a course's rosters, and records as a Change who has joined, who has left, and who could be the
// same person under another id.
void import_rosters(Database& database, const std::string& course, std::span<const ClassList* const> lists);

// As a roster of the course last gave it; empty if none ever did.
std::string last_name_of(Database& database, const std::string& course, const std::string& login);

// The same for "Doe, Jane" and "Jane Doe".
std::string name_in_any_order(const std::string& name);
// Whether all the words of one are in the other.
bool names_can_agree(const std::string& one, const std::string& other);

// Who would join, leave, change name or could be the same person, if this were the course's roster. Empty if nobody
// would.
std::string roster_difference(Database& database, const std::string& course, const Roster& roster);
// For a student who is on no roster. Call it while writing.
void note_name(Database& database, const std::string& course, const std::string& login, const std::string& name);

}  // namespace judge
