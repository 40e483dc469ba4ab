#pragma once

#include "grammar/grammar.h"

namespace judge {

// Checks that every name is read before it is used, and gives each rule and sum to the value or list after which it
// falls due. Call it again after any change to the grammar's rules or bounds.
void bind_rules(Grammar& grammar);

}  // namespace judge
