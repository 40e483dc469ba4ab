#pragma once

#include "grammar/generate/random.h"

namespace judge {

// The spanning tree of a generated graph.
enum class Shape { random, path, star, binary };

using Edge = std::pair<std::int64_t, std::int64_t>;

// `count` different values, in random order. The range must have that many.
std::vector<std::int64_t> distinct_values(Random& random, Range range, std::int64_t count);

// The edges of a tree on the nodes 0 to nodes - 1, which are numbered at random.
std::vector<Edge> random_tree(Random& random, std::int64_t nodes, Shape shape);

// Adds edges until there are `count`, none a loop or a repeat. The nodes must allow that many.
void add_simple_edges(Random& random, std::int64_t nodes, std::int64_t count, std::vector<Edge>& edges);

}  // namespace judge
