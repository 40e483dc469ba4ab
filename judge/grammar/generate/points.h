#pragma once

#include "grammar/generate/random.h"
#include "grammar/geometry.h"

namespace judge {

// Each gives `count` points with whole coordinates in these ranges, or none if it finds no room for so many.

geometry::Points convex_polygon(Random& random, Range xs, Range ys, std::int64_t count);
geometry::Points in_general_position(Random& random, Range xs, Range ys, std::int64_t count);
geometry::Points simple_polygon(Random& random, Range xs, Range ys, std::int64_t count);
// Along the sides of the ranges' rectangle, so that many lie on one line.
geometry::Points on_a_frame(Random& random, Range xs, Range ys, std::int64_t count);

}  // namespace judge
