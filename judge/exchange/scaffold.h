#pragma once

#include "exchange/import.h"

namespace judge {

// Writes a problem into a new or empty folder: a built-in template, or else what was imported.
void write_new_problem(const fs::path& folder, const std::optional<Imported>& imported, const std::string& kind);
inline const Strings template_names{"batch", "checker", "interactive", "unit", "prompts"};

// Throws InputError unless it is absent or empty.
void require_new_folder(const fs::path& folder);

std::string new_uuid();

}  // namespace judge
