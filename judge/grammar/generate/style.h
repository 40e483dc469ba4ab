#pragma once

#include "grammar/generate/motifs.h"
#include "grammar/generate/structures.h"

namespace judge {

// What kind of input to draw.
struct Style {
  Fill cases = Fill::random;
  Fill sizes = Fill::random;
  Fill values = Fill::random;
  Shape shape = Shape::random;
  std::int64_t size_reach = INT64_MAX;   // How far from its simplest value a size may be,
  std::int64_t value_reach = INT64_MAX;  // and any other number.
  bool share_sums = true;                // Else each case takes all that it can of a sum, and the file ends with it.
  Bytes enough = mebibytes(8);           // No further case is begun past this size, unless the grammar demands it.
  Motif motif = Motif::none;
  bool is_in_order = false;  // A graph is its shape and as little else as the grammar allows, with node 1 as its root.
};

}  // namespace judge
