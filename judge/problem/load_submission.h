#pragma once

#include "problem/problem.h"

namespace judge {

// A file or folder that the user names. One of the package's own solutions gets what the package gives it.
Source load_submission(const fs::path& path, const Problem& problem);

}  // namespace judge
