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

}  // namespace judge
