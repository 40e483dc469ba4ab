#pragma once

#include "exchange/import.h"

namespace judge {

// Writes a problem into a new or empty folder: the built-in starter, or else what was imported.
void write_new_problem(const fs::path& folder, const std::optional<Imported>& imported);

// Throws InputError unless it is absent or empty.
void require_new_folder(const fs::path& folder);

std::string new_uuid();

}  // namespace judge
