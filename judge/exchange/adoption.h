#pragma once

#include "judging/engine.h"

namespace judge {

// Makes a problem in `folder` of a teacher's own exercise, which is a folder or an archive. It runs the solution, to
// see that it is one and to set the time limit. Returns what was guessed.
Strings adopt_exercise(Engine& engine, const fs::path& exercise, const fs::path& folder);

}  // namespace judge
