#pragma once

#include <map>
#include <set>

#include "grammar/grammar.h"

namespace judge {

// How an expression stands to one point in a grammar's lines.
struct Standing {
  bool known = true;         // Everything that it names has been read, at least in part.
  bool of_round = false;     // It names something that is gone once the innermost list's round ends.
  bool unfinished = false;   // It names an element of the list that is being read,
  bool looks_ahead = false;  // which may be still to come,
  bool steps = false;        // or which i counts.
  std::vector<Slot> swept;   // Finished lists of this round, whose elements i counts.
};

// What has been read at one point in a grammar's lines. Each map gives the depth at which a thing was read.
struct Scope {
  int depth = 0;                    // The number of lists around the point.
  std::map<Slot, int> values;       // Variables that have one current value.
  std::map<Slot, int> columns;      // Variables whose list has ended.
  std::map<std::size_t, int> sums;  // Sums over a list that has ended.
  std::set<Slot> in_every_round;    // Of the innermost list.

  // `whole_lists` are those that a named rule is about.
  [[nodiscard]] Standing standing_of(const Expression& expression, const std::vector<Slot>& whole_lists = {}) const;
  // The same, with each number of the current round, x, written as x[i].
  [[nodiscard]] Expression by_position(Expression expression, const Grammar& grammar) const;
};

// The variables that `block` reads exactly once, whichever alternatives are taken.
std::set<Slot> always_read(const Block& block);

}  // namespace judge
