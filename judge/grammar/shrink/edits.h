#pragma once

#include "grammar/reader.h"

namespace judge {

// The input for edited trees: each value is moved into its range, and each list is cut or padded to its length.
// Nothing if a rule is broken even so.
std::optional<std::string> write_repaired(const Grammar& grammar, const std::vector<Node>& cases);

// A value in a tree, and the case or round that holds it.
struct Leaf {
  Node* node;
  Node* parent;
  Slot slot;
};
std::vector<Leaf> leaves_of(Node& tree);

struct Span {
  std::size_t first;
  std::size_t count;
};

// Lowers the count `size`, taking `span` out of every list that it counts and renumbering what points into them.
void remove_positions(const Grammar& grammar, const Leaf& size, Span span);

// The number of edges in the graph whose nodes `size` counts; 0 if there is none.
std::size_t edge_count(const Grammar& grammar, const Leaf& size);
// Merges the two ends of each edge in `span`, which keeps a tree a tree and a connected graph connected.
void contract_edges(const Grammar& grammar, const Leaf& size, Span span);

// Gives the values of one variable the lowest numbers that keep their order.
void compress_values(Node& tree, Slot slot, std::int64_t first);

}  // namespace judge
