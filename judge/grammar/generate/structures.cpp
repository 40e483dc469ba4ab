#include "grammar/generate/structures.h"

#include <numeric>

namespace judge {
namespace {

// Adds values from `draw` to the sorted `values` until there are `count` different ones. Each round at least halves
// the shortfall on average, as long as no more than half of the possible values are wanted.
template <typename Value, typename Draw>
void fill_distinct(std::vector<Value>& values, std::int64_t count, Draw draw) {
  while (std::ssize(values) < count) {
    const std::ptrdiff_t known = std::ssize(values);
    while (std::ssize(values) < count) values.push_back(draw());
    std::sort(values.begin() + known, values.end());
    std::inplace_merge(values.begin(), values.begin() + known, values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
  }
}

}  // namespace

std::vector<std::int64_t> distinct_values(Random& random, Range range, std::int64_t count) {
  std::vector<std::int64_t> values;
  if (range.size() <= Wide{count} * 2) {
    for (Wide value = range.low; value <= range.high; ++value) values.push_back(static_cast<std::int64_t>(value));
  } else {
    fill_distinct(values, count, [&] { return random.within(range); });
  }
  random.shuffle(values);
  values.resize(static_cast<std::size_t>(count));
  return values;
}

std::vector<Edge> random_tree(Random& random, std::int64_t nodes, Shape shape) {
  const std::vector<std::int64_t> names = distinct_values(random, {0, nodes - 1}, nodes);
  std::vector<Edge> edges;
  for (std::size_t node = 1; node < names.size(); ++node) {
    const std::size_t parents[] = {random.below(node), node - 1, 0, (node - 1) / 2};
    edges.emplace_back(std::minmax(names[node], names[parents[static_cast<std::size_t>(shape)]]));
  }
  return edges;
}

std::vector<WeightedEdge> graph_in_order(Random& random, std::int64_t nodes, Shape shape) {
  constexpr std::int64_t lattice_width = 8;
  const std::int64_t half = std::max<std::int64_t>(nodes / 2, 1);
  std::vector<WeightedEdge> tree;
  std::vector<WeightedEdge> others;
  for (std::int64_t node = 1; node < nodes; ++node) {
    switch (shape) {
      case Shape::random: tree.push_back({{random.within({0, node - 1}), node}}); break;
      case Shape::path: tree.push_back({{node - 1, node}}); break;
      case Shape::star: tree.push_back({{0, node}}); break;
      case Shape::binary: tree.push_back({{(node - 1) / 2, node}}); break;
      case Shape::broom: tree.push_back({{std::min(node - 1, half), node}}); break;
      case Shape::caterpillar: tree.push_back({{(node - 1) / 2 * 2, node}}); break;
      case Shape::lattice:
        if (node >= lattice_width) tree.push_back({{node - lattice_width, node}});
        if (node % lattice_width != 0) (node < lattice_width ? tree : others).push_back({{node - 1, node}, 0});
        break;
      case Shape::fan:  // Each spoke in turn offers the hub, which is the last node, a shorter way.
        if (node < nodes - 1) tree.push_back({{0, node}, node});
        (node == 1 ? tree : others)
            .push_back(
                {{node == nodes - 1 ? 0 : node, nodes - 1}, 2 * (nodes - node) + (node == nodes - 1 ? 3 * nodes : 0)});
    }
  }
  append(tree, others);
  return tree;
}

void add_simple_edges(Random& random, std::int64_t nodes, std::int64_t count, std::vector<Edge>& edges) {
  std::ranges::sort(edges);
  if (Wide{nodes} * (nodes - 1) / 2 > Wide{count} * 2) {
    return fill_distinct(edges, count, [&] {
      const std::int64_t from = random.within({0, nodes - 1});
      const std::int64_t other = random.within({0, nodes - 2});
      return other < from ? Edge{other, from} : Edge{from, other + 1};
    });
  }
  std::vector<Edge> unused;
  for (std::int64_t from = 0; from < nodes; ++from) {
    for (std::int64_t to = from + 1; to < nodes; ++to) {
      if (!std::ranges::binary_search(edges, Edge{from, to})) unused.emplace_back(from, to);
    }
  }
  random.shuffle(unused);
  edges.insert(edges.end(), unused.begin(), unused.begin() + std::max<std::int64_t>(count - std::ssize(edges), 0));
}

}  // namespace judge
