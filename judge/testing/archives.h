#pragma once

#include "base/os/files.h"

namespace judge {

// A zip with exactly these entries, however unsafe their names. Content that starts with "-> " makes a link.
std::string zip_of(const std::vector<NamedFile>& entries);

}  // namespace judge
