#pragma once

#include "grammar/grammar.h"

namespace judge {

// An entry of `where` is read in two steps, as its bounds may name variables whose entries come later.
Variable declare_variable(const Yaml& entry);
void read_bounds(Variable& variable, const Yaml& entry, const Grammar& grammar);

}  // namespace judge
