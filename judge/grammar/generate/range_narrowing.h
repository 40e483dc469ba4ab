#pragma once

#include <map>

#include "grammar/rules.h"

namespace judge {

// The grammar with the conditions on sizes that its named rules and sums imply, such as m <= n*(n-1)/2.
Grammar with_implied_rules(Grammar grammar);

// Finds the part of a value's range from which the rules can still be met, so that the generator seldom has to retry.
// It assumes that each comparison flips at most once along a range; where that is wrong, a retry is the only cost.
class RangeNarrowing {
 public:
  struct Share {
    Wide low = INT64_MIN * Wide{longest_list};
    Wide high = INT64_MAX * Wide{longest_list};
  };

  RangeNarrowing(const Grammar& grammar, Values& values);

  // What the next term of a sum may be.
  Share& share(std::size_t sum) { return shares_[sum]; }
  // Divides what is left of the sum among `terms` terms between `least` and `most`. None may take over `greed` times
  // its part.
  void divide(std::size_t sum, std::int64_t terms, Wide least, Wide most, std::int64_t greed);

  // Whether the item's conditions hold for this value, and later values of its line or case still have room.
  bool accepts(const Item& item, std::int64_t value);
  Range narrow(const Item& item, Range range);

 private:
  void plan_lookahead(const Block& block);
  void set(const Item& item, std::int64_t value);
  Range narrow_by_own_rules(const Item& item, Range range);
  bool passes_sweeps(const Item& item);
  bool leaves_room(const Item& item);

  const Grammar& grammar_;
  Values& values_;
  std::vector<Share> shares_;
  std::vector<std::vector<Expression>> comparisons_;  // By rule: the orderings that it demands.
  std::map<const Item*, std::vector<const Item*>> followers_;
};

}  // namespace judge
