#pragma once

#include "grammar/grammar.h"

namespace judge {

// Both throw InputError at the place of `origin`.

// A bound or a length, as a number with `decimals` decimals.
Expression parse_quantity(std::string_view text, const Grammar& grammar, const Yaml& origin, int decimals = 0);
// An entry of `also`. Its sums are added to the grammar.
Rule parse_rule(const Yaml& entry, Grammar& grammar);

}  // namespace judge
