#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// The problem with `input` as its one test. The answer, which goes in `scratch`, is the accepted solution's, if there
// is one.
Problem with_own_input(Engine& engine, const Problem& problem, const fs::path& input, const TempDir& scratch);

// A file or folder that the user names. One of the package's own solutions gets what the package gives it.
Source load_submission(const fs::path& path, const Problem& problem);

}  // namespace judge
