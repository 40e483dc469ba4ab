#include "grammar/generate/range_narrowing.h"

#include "grammar/binding.h"

namespace judge {
namespace {

void collect_orderings(const Expression& condition, std::vector<Expression>& orderings) {
  if (condition.op == Op::both) {
    for (const Expression& part : condition.operands) collect_orderings(part, orderings);
  }
  if (condition.has(Op::remainder) || condition.has(Op::abs) || condition.has(Op::element)) return;
  if (condition.op == Op::less || condition.op == Op::at_most) orderings.push_back(condition);
  if (condition.op == Op::equal) {
    orderings.push_back({.op = Op::at_most, .operands = condition.operands});
    orderings.push_back({.op = Op::at_most, .operands = {condition.operands[1], condition.operands[0]}});
  }
}

// The farthest value from `good` toward `bad` at which `fits` holds.
template <typename Fits>
std::int64_t last_fitting(std::int64_t good, std::int64_t bad, Fits fits) {
  while (true) {
    const std::int64_t middle = std::midpoint(good, bad);
    if (middle == good) return good;
    (fits(middle) ? good : bad) = middle;
  }
}

template <typename Fits>
Range fitting_part(Range range, Fits fits) {
  if (range.empty()) return range;
  const bool low = fits(range.low);
  const bool high = fits(range.high);
  if (low == high) return low ? range : Range{1, 0};
  return low ? Range{range.low, last_fitting(range.low, range.high, fits)}
             : Range{last_fitting(range.high, range.low, fits), range.high};
}

Expression whole(Expression expression) {
  expression.decimals = 0;
  return expression;
}

Expression joined(Op op, const Expression& a, const Expression& b) { return {.op = op, .operands = {a, b}}; }

// What a rule about a whole list demands of its length.
std::vector<Expression> conditions_on_length(const Rule& rule, const Expression& length, const Grammar& grammar) {
  const std::vector<Variable>& variables = grammar.variables;
  const Expression one = Expression::constant(1);
  std::vector<Expression> conditions;
  const auto at_most = [&](const Expression& a, const Expression& b) {
    conditions.push_back(joined(Op::at_most, a, b));
  };
  if (rule.counts_nodes()) {
    conditions.push_back(joined(rule.kind == Rule::Kind::tree ? Op::equal : Op::at_most,
                                joined(Op::subtract, rule.expression, one), length));
  }
  if (rule.kind == Rule::Kind::convex || rule.kind == Rule::Kind::polygon) at_most(Expression::constant(3), length);
  if (rule.kind == Rule::Kind::simple) {
    const Variable& from = variables[rule.columns[0]];
    const Expression gaps = joined(Op::subtract, joined(Op::max, from.high, variables[rule.columns[1]].high), from.low);
    at_most(joined(Op::add, length, length), joined(Op::multiply, gaps, joined(Op::add, gaps, one)));
  }
  const bool has_text =
      std::ranges::any_of(rule.columns, [&](Slot slot) { return variables[slot].kind == Variable::Kind::text; });
  if ((rule.kind == Rule::Kind::distinct || rule.kind == Rule::Kind::permutation) && !has_text) {
    Expression rows = one;
    for (const Slot slot : rule.columns) {
      const Expression span = joined(Op::add, joined(Op::subtract, variables[slot].high, variables[slot].low), one);
      rows = joined(Op::multiply, joined(Op::min, rows, length), span);
    }
    at_most(length, rows);
  }
  for (const Slot slot : rule.expression.slots(Op::sum)) {
    const Sum& sum = grammar.sums[slot];
    if (sum.term.op != Op::variable || variables[sum.term.slot].kind == Variable::Kind::choice) continue;
    if (sum.at_most) at_most(joined(Op::multiply, length, variables[sum.term.slot].low), whole(*sum.at_most));
    if (sum.at_least) at_most(whole(*sum.at_least), joined(Op::multiply, length, variables[sum.term.slot].high));
  }
  return conditions;
}

// The greatest k among the positions i+k of an expression's elements, or 0.
Wide farthest_ahead(const Expression& part) {
  Wide farthest = part.op == Op::element ? part.operands[0].offset_from_index().value_or(0) : 0;
  for (const Expression& operand : part.operands) farthest = std::max(farthest, farthest_ahead(operand));
  return farthest;
}

Expression moved_back(Expression part, const Expression& steps) {
  if (part.op == Op::index) return joined(Op::subtract, part, steps);
  for (Expression& operand : part.operands) operand = moved_back(operand, steps);
  return part;
}

// a[i] != a[i+1] says a[i-1] != a[i] from the second element on, and that can steer each value as it is drawn.
void look_back(Grammar& grammar) {
  for (const Rule& rule : std::vector(grammar.rules)) {
    const Expression steps = Expression::constant(farthest_ahead(rule.expression));
    if (rule.kind != Rule::Kind::condition || steps.number <= 0 || rule.expression.has(Op::sum)) continue;
    const Expression too_early = joined(Op::at_most, {.op = Op::index}, steps);
    grammar.rules.push_back({.written = rule.written,
                             .place = rule.place,
                             .expression = joined(Op::either, too_early, moved_back(rule.expression, steps)),
                             .implied = true});
  }
}

// a[i-1] < a[i] is sorted(a) and distinct(a), which can be built directly.
void name_orderings(Grammar& grammar) {
  const auto offset_of = [](const Expression& part) -> std::optional<Wide> {
    if (part.op == Op::variable) return 0;
    return part.op == Op::element ? part.operands[0].offset_from_index() : std::nullopt;
  };
  for (const Rule& rule : std::vector(grammar.rules)) {
    const Expression& condition = rule.expression;
    if (condition.op != Op::less && condition.op != Op::at_most) continue;
    const Expression& before = condition.operands[0];
    const Expression& after = condition.operands[1];
    const bool neighbours =
        (offset_of(before) == -1 && offset_of(after) == 0) || (offset_of(before) == 0 && offset_of(after) == 1);
    if (!neighbours || after.slot != before.slot) continue;
    Rule named{.kind = Rule::Kind::sorted,
               .written = rule.written,
               .place = rule.place,
               .columns = {before.slot},
               .implied = true};
    grammar.rules.push_back(named);
    named.kind = Rule::Kind::distinct;
    if (condition.op == Op::less) grammar.rules.push_back(named);
  }
  bind_rules(grammar);
}

void imply_from(const List& list, const Grammar& grammar, std::vector<Rule>& implied) {
  for (const std::size_t index : list.pending.rules) {
    const Rule& rule = grammar.rules[index];
    for (const Expression& condition : conditions_on_length(rule, list.length, grammar)) {
      const bool varies = condition.has(Op::index) ||
                          std::ranges::any_of(list.variables, [&](Slot slot) { return condition.mentions(slot); });
      if (!varies)
        implied.push_back({.written = rule.written, .place = rule.place, .expression = condition, .implied = true});
    }
  }
}

}  // namespace

Grammar with_implied_rules(Grammar grammar) {
  look_back(grammar);
  name_orderings(grammar);
  std::vector<Rule> implied;
  each_statement(grammar.lines, [&](const Statement& statement) {
    imply_from(statement.rounds, grammar, implied);
    for (const Item& item : statement.items) {
      if (item.array) imply_from(*item.array, grammar, implied);
    }
  });
  append(grammar.rules, implied);
  bind_rules(grammar);
  return grammar;
}

RangeNarrowing::RangeNarrowing(const Grammar& grammar, Values& values)
    : grammar_(grammar), values_(values), shares_(grammar.sums.size()) {
  for (const Rule& rule : grammar.rules) collect_orderings(rule.expression, comparisons_.emplace_back());
  plan_lookahead(grammar.lines);
}

void RangeNarrowing::plan_lookahead(const Block& block) {
  std::vector<std::pair<const Item*, Slot>> singles;
  for (const Statement& statement : block) {
    for (const Block& inner : statement.blocks) plan_lookahead(inner);
    for (const Item& item : statement.items) {
      if (item.variable && !item.array) singles.emplace_back(&item, *item.variable);
    }
  }
  for (auto first = singles.begin(); first != singles.end(); ++first) {
    std::vector<const Item*> later;
    bool matters = false;
    for (auto next = first + 1; next != singles.end(); ++next) {
      const Variable& variable = grammar_.variables[next->second];
      const PendingChecks& pending = next->first->pending;
      if (variable.low.has(Op::element) || variable.high.has(Op::element)) break;
      later.push_back(next->first);
      matters = matters || variable.low.mentions(first->second) || variable.high.mentions(first->second) ||
                std::ranges::any_of(pending.sums, [&](std::size_t sum) { return grammar_.sums[sum].over_file; }) ||
                std::ranges::any_of(pending.rules, [&](std::size_t rule) { return !comparisons_[rule].empty(); });
    }
    if (matters) followers_[first->first] = later;
  }
}

void RangeNarrowing::divide(std::size_t sum, std::int64_t terms, Wide least, Wide most, std::int64_t greed) {
  const Sum& rule = grammar_.sums[sum];
  Share share;
  if (rule.at_least) share.low = (*rule.at_least)(values_)-values_.sums[sum] - (terms - 1) * most;
  if (rule.at_most) {
    const Wide slack = (*rule.at_most)(values_)-values_.sums[sum] - terms * least;
    share.high = std::max(
        share.low, least + (greed >= terms ? slack : slack / terms * greed + static_cast<Wide>(slack % terms > 0)));
  }
  shares_[sum] = share;
}

void RangeNarrowing::set(const Item& item, std::int64_t value) {
  if (item.variable) values_.current[*item.variable] = grammar_.variables[*item.variable].meaning(value);
}

bool RangeNarrowing::accepts(const Item& item, std::int64_t value) {
  const PendingChecks& pending = item.pending;
  if (pending.rules.empty() && pending.sums.empty() && pending.sweeps.empty() && followers_.empty()) return true;
  const Slot slot = item.variable.value_or(0);
  set(item, value);
  const bool kept = grammar_.variables[slot].kept;
  if (kept) values_.columns[slot].push_back(values_.current[slot]);
  const bool fits = std::ranges::all_of(item.pending.rules,
                                        [&](std::size_t rule) {
                                          return holds(grammar_.rules[rule].expression, values_) ||
                                                 grammar_.rules[rule].kind != Rule::Kind::condition;
                                        }) &&
                    std::ranges::all_of(item.pending.sums, [&](std::size_t sum) {
                      const Wide term = grammar_.sums[sum].term(values_);
                      return shares_[sum].low <= term && term <= shares_[sum].high;
                    });
  if (kept) values_.columns[slot].pop_back();
  return fits && passes_sweeps(item) && leaves_room(item);
}

bool RangeNarrowing::passes_sweeps(const Item& item) {
  return std::ranges::none_of(
      item.pending.sweeps, [this](const Sweep& sweep) { return first_breach(sweep, grammar_, values_).has_value(); });
}

Range RangeNarrowing::narrow_by_own_rules(const Item& item, Range range) {
  if (grammar_.variables[item.variable.value_or(0)].kind == Variable::Kind::choice)
    return range;  // Choices are in no order.
  const auto keep = [&](auto fits) {
    range = fitting_part(range, [&](std::int64_t value) {
      set(item, value);
      return fits();
    });
  };
  for (const std::size_t rule : item.pending.rules) {
    for (const Expression& ordering : comparisons_[rule]) keep([&] { return holds(ordering, values_); });
  }
  for (const std::size_t sum : item.pending.sums) {
    keep([&] { return grammar_.sums[sum].term(values_) <= shares_[sum].high; });
    keep([&] { return grammar_.sums[sum].term(values_) >= shares_[sum].low; });
  }
  return range;
}

// Tries the later values at their lowest.
bool RangeNarrowing::leaves_room(const Item& item) {
  const auto found = followers_.find(&item);
  if (found == followers_.end()) return true;
  return std::ranges::all_of(found->second, [this](const Item* later) {
    const Range range = narrow_by_own_rules(*later, range_of(grammar_.variables[later->variable.value_or(0)], values_));
    if (!range.empty()) set(*later, range.low);
    return !range.empty();
  });
}

Range RangeNarrowing::narrow(const Item& item, Range range) {
  constexpr int tries_from_the_bottom = 16;
  const Range own = narrow_by_own_rules(item, range);
  if (own.empty()) return range;
  const auto fits = [&](std::int64_t value) {
    set(item, value);
    return passes_sweeps(item) && leaves_room(item);
  };
  Range rest = own;
  for (int step = 0; step < tries_from_the_bottom && rest.low < rest.high && !fits(rest.low); ++step) ++rest.low;
  rest = fitting_part(rest, fits);
  return rest.empty() ? own : rest;
}

}  // namespace judge
