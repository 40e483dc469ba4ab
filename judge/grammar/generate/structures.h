#pragma once

#include "grammar/generate/random.h"

namespace judge {

// The spanning tree of a generated graph.
// The last two are graphs with weights that ruin naive searches for shortest paths: a long lattice those with a plain
// queue, and a fan those that do not skip the stale entries of their heap.
enum class Shape { random, path, star, binary, broom, caterpillar, lattice, fan };
inline const Strings shape_names{"random", "path", "star", "binary", "broom", "caterpillar", "lattice", "fan"};

using Edge = std::pair<std::int64_t, std::int64_t>;

// `count` different values, in random order. The range must have that many.
std::vector<std::int64_t> distinct_values(Random& random, Range range, std::int64_t count);

// The edges of a tree on the nodes 0 to nodes - 1, which are numbered at random.
std::vector<Edge> random_tree(Random& random, std::int64_t nodes, Shape shape);

// An edge whose weight matters.
struct WeightedEdge {
  Edge edge;
  std::optional<std::int64_t> weight;  // Above the least that is allowed. Nothing: any.
};

// The same with the nodes in their natural order, so that node 0 is the root. A spanning tree comes first, and then,
// for a lattice or a fan, its other edges.
std::vector<WeightedEdge> graph_in_order(Random& random, std::int64_t nodes, Shape shape);
// Adds edges until there are `count`, none a loop or a repeat. The nodes must allow that many.
void add_simple_edges(Random& random, std::int64_t nodes, std::int64_t count, std::vector<Edge>& edges);

}  // namespace judge
