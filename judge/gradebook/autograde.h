#pragma once

#include "base/os/files.h"

namespace judge {

// Grades ROOT/submission by ROOT/source/assignment.yaml, and writes ROOT/results/results.json for Gradescope.
// A JE writes nothing and throws a Fault, which Gradescope shows as the autograder's failure and not as a score.
void autograde(const fs::path& root);

}  // namespace judge
