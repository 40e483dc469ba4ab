#pragma once

#include "grammar/grammar.h"

namespace judge {

// A C++17 input validator for other systems, as the files of one program. It needs no library of ours.
std::vector<NamedFile> validator_source(const Grammar& grammar);

}  // namespace judge
