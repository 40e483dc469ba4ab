#pragma once

#include "assignment/assignment.h"

namespace judge {

// Reads "scoreboard". Call it last, as a contest has defaults of its own for other keys.
void read_scoreboard(const Yaml& file, Assignment& assignment);

}  // namespace judge
