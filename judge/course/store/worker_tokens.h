#pragma once

#include "course/store/database.h"

namespace judge {

// Call these two while writing. A new token ends the worker's old one. Throws InputError for a name that is not plain.
std::string add_worker_token(Database& database, const std::string& name);
// Returns false if there is no such worker.
bool end_worker_token(Database& database, const std::string& name);

// Empty if it is no worker's.
std::string worker_with_token(Database& database, std::string_view token);
Strings worker_names(Database& database);

}  // namespace judge
