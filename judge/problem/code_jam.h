#pragma once

// Google's archive of its coding competitions. Its problems are legacy ICPC packages, but for what is read here.

#include "problem/icpc/draft.h"

namespace judge {

// A problem.yaml. The archive does not quote a name that holds a colon.
Yaml load_spec_file(const fs::path& file);

bool is_from_code_jam(const IcpcDraft& problem);

// The limits, which only the statement gives. Refuses a problem that depends on one of the archive's own judges.
void read_code_jam(IcpcDraft& problem);

}  // namespace judge
