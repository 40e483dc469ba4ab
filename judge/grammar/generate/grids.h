#pragma once

#include "grammar/generate/random.h"

namespace judge {

// Rows of text that keep to the rules about their cells: count(row, '#') and connected(row, '.'). A single text is a
// grid of one row. Empty if the variable has no such rule.
Strings build_grid(const Grammar& grammar, Slot slot, std::int64_t rows, std::int64_t width, const Values& values,
                   Random& random);

bool has_cell_rules(const Grammar& grammar, Slot slot);

}  // namespace judge
