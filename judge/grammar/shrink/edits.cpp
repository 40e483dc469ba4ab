#include "grammar/shrink/edits.h"

#include "grammar/rules.h"

namespace judge {
namespace {

template <typename Visit>
void each_node(Node& tree, const Visit& visit) {
  for (Node& child : tree.children) {
    visit(child, tree);
    each_node(child, visit);
  }
}

std::vector<Node*> column_of(Node& tree, Slot slot) {
  std::vector<Node*> column;
  each_node(tree, [&](Node& node, Node& /*parent*/) {
    if (node.variable == slot) column.push_back(&node);
  });
  return column;
}

template <typename Sequence>
void keep_only(Sequence& sequence, const std::vector<bool>& kept) {
  Sequence rest;
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    if (i >= kept.size() || kept[i]) rest.push_back(std::move(sequence[i]));
  }
  sequence = std::move(rest);
}

const Rule* graph_counted_by(const Grammar& grammar, Slot size) {
  const auto found = std::ranges::find_if(
      grammar.rules, [&](const Rule& rule) { return rule.counts_nodes() && rule.expression.is_variable(size); });
  return found == grammar.rules.end() ? nullptr : &*found;
}

// Drops the edges that merging nodes has made into loops or, where that matters, into repeats.
void drop_spent_edges(const Grammar& grammar, Node& scope, const Rule& graph) {
  const std::vector<Node*> from = column_of(scope, graph.columns[0]);
  const std::vector<Node*> to = column_of(scope, graph.columns[1]);
  const bool simple = graph.kind == Rule::Kind::tree || grammar.has_rule(Rule::Kind::simple, graph.columns[0]);
  std::set<std::pair<std::int64_t, std::int64_t>> seen;
  std::vector<bool> kept;
  for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
    kept.push_back(from[i]->number != to[i]->number &&
                   (!simple || seen.emplace(std::minmax(from[i]->number, to[i]->number)).second));
  }
  each_node(scope, [&](Node& node, Node& /*parent*/) {
    if (node.list == nullptr ||
        std::ranges::none_of(graph.columns, [&](Slot end) { return has(node.list->variables, end); }))
      return;
    keep_only(node.children, kept);
    if (node.list->length.op != Op::variable || graph.expression.mentions(node.list->length.slot)) return;
    for (Node* count : column_of(scope, node.list->length.slot)) count->number = std::ssize(node.children);
  });
}

// Merges the positions that `size` counts. Each goes to `places[position]`, and only the `kept` ones keep their values.
void merge_positions(const Grammar& grammar, const Leaf& size, const std::vector<std::size_t>& places,
                     const std::vector<bool>& kept) {
  const Rule* graph = graph_counted_by(grammar, size.slot);
  size.node->number -= std::ranges::count(kept, false);
  each_node(*size.parent, [&](Node& node, Node& /*parent*/) {
    const bool edges = graph != nullptr && node.list != nullptr &&
                       std::ranges::any_of(graph->columns, [&](Slot end) { return has(node.list->variables, end); });
    if (node.list != nullptr && node.list->length.mentions(size.slot) && !edges) keep_only(node.children, kept);
    if (!node.variable) return;
    const Variable& variable = grammar.variables[*node.variable];
    if (!variable.high.mentions(size.slot) || variable.is_size ||
        grammar.has_rule(Rule::Kind::permutation, *node.variable))
      return;
    keep_only(node.text, kept);
    const std::int64_t first = first_number(variable);
    if (Range{first, first + std::ssize(places) - 1}.holds(node.number))
      node.number = first + static_cast<std::int64_t>(places[static_cast<std::size_t>(node.number - first)]);
  });
  if (graph != nullptr) drop_spent_edges(grammar, *size.parent, *graph);
  for (const Rule& rule : grammar.rules) {
    if (rule.kind != Rule::Kind::permutation) continue;
    each_node(*size.parent, [&](Node& node, Node& /*parent*/) {
      if (node.list != nullptr && has(node.list->variables, rule.columns[0]))
        compress_values(node, rule.columns[0], first_number(grammar.variables[rule.columns[0]]));
    });
  }
}

}  // namespace

std::vector<Leaf> leaves_of(Node& tree) {
  std::vector<Leaf> leaves;
  each_node(tree, [&](Node& node, Node& parent) {
    if (node.variable) leaves.push_back({&node, &parent, *node.variable});
  });
  return leaves;
}

void remove_positions(const Grammar& grammar, const Leaf& size, Span span) {
  std::vector<std::size_t> places;
  std::vector<bool> kept;
  for (std::size_t at = 0; at < static_cast<std::size_t>(size.node->number); ++at) {
    kept.push_back(at < span.first || at >= span.first + span.count);
    places.push_back(at < span.first ? at : (kept.back() ? at - span.count : std::max<std::size_t>(span.first, 1) - 1));
  }
  merge_positions(grammar, size, places, kept);
}

std::size_t edge_count(const Grammar& grammar, const Leaf& size) {
  const Rule* graph = graph_counted_by(grammar, size.slot);
  return graph == nullptr ? 0 : column_of(*size.parent, graph->columns[0]).size();
}

void contract_edges(const Grammar& grammar, const Leaf& size, Span span) {
  const Rule& graph = *graph_counted_by(grammar, size.slot);
  const std::vector<Node*> from = column_of(*size.parent, graph.columns[0]);
  const std::vector<Node*> to = column_of(*size.parent, graph.columns[1]);
  const std::int64_t first = first_number(grammar.variables[graph.columns[0]]);
  const auto nodes = static_cast<std::size_t>(size.node->number);
  DisjointSets merged(nodes);
  for (std::size_t i = span.first; i < span.first + span.count; ++i) {
    merged.unite(static_cast<std::size_t>(from[i]->number - first), static_cast<std::size_t>(to[i]->number - first));
  }
  std::vector<std::size_t> places;
  std::vector<bool> kept;
  for (std::size_t node = 0, next = 0; node < nodes; ++node) {
    kept.push_back(merged.find(node) == node);
    places.push_back(kept.back() ? next++ : places[merged.find(node)]);
  }
  merge_positions(grammar, size, places, kept);
}

void compress_values(Node& tree, Slot slot, std::int64_t first) {
  const std::vector<Node*> column = column_of(tree, slot);
  std::vector<std::int64_t> values;
  values.reserve(column.size());
  for (const Node* node : column) values.push_back(node->number);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  for (Node* node : column) node->number = first + (std::ranges::lower_bound(values, node->number) - values.begin());
}

}  // namespace judge
