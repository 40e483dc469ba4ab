#include "grammar/scope.h"

namespace judge {
namespace {

// Whether i is part of a position itself, as in a[i+1], and not only of an element within it, as in a[p[i]].
bool counts_by_index(const Expression& position) {
  return position.op == Op::index ||
         (position.op != Op::element && std::ranges::any_of(position.operands, counts_by_index));
}

void note_need(const std::map<Slot, int>& read, Slot slot, const Scope& scope, Standing& standing) {
  const auto found = read.find(slot);
  standing.known &= found != read.end();
  standing.of_round |= found != read.end() && found->second == scope.depth;
}

bool is_of_current_round(Slot slot, const Scope& scope) {
  const auto found = scope.values.find(slot);
  return scope.depth > 0 && found != scope.values.end() && found->second == scope.depth;
}

void note_element(const Expression& element, const Scope& scope, Standing& standing) {
  const Expression& position = element.operands.front();
  if (is_of_current_round(element.slot, scope)) {
    const bool in_step = scope.in_every_round.contains(element.slot);
    const bool is_first = position.is_constant() && position.number == 1;
    standing.unfinished = true;
    standing.looks_ahead |= !is_first && (!in_step || position.offset_from_index().value_or(1) > 0);
    standing.steps |= in_step && counts_by_index(position);
    return;
  }
  note_need(scope.columns, element.slot, scope, standing);
  if (standing.known && scope.columns.at(element.slot) == scope.depth && counts_by_index(position) &&
      !has(standing.swept, element.slot))
    standing.swept.push_back(element.slot);
}

void note_parts(const Expression& part, const Scope& scope, Standing& standing) {
  if (part.op == Op::variable) note_need(scope.values, part.slot, scope, standing);
  if (part.op == Op::sum) note_need(scope.sums, part.slot, scope, standing);
  if (part.op == Op::element) note_element(part, scope, standing);
  for (const Expression& operand : part.operands) note_parts(operand, scope, standing);
}

}  // namespace

Standing Scope::standing_of(const Expression& expression, const std::vector<Slot>& whole_lists) const {
  Standing standing;
  note_parts(expression, *this, standing);
  for (const Slot slot : whole_lists) note_need(columns, slot, *this, standing);
  return standing;
}

Expression Scope::by_position(Expression expression, const Grammar& grammar) const {
  for (Expression& operand : expression.operands) operand = by_position(operand, grammar);
  if (expression.op == Op::variable && in_every_round.contains(expression.slot) &&
      grammar.variables[expression.slot].is_numeric() && expression.counted.empty()) {
    expression.op = Op::element;
    expression.operands = {{.op = Op::index}};
  }
  return expression;
}

std::set<Slot> always_read(const Block& block) {
  std::set<Slot> slots;
  for (const Statement& statement : block) {
    for (const Item& item : statement.items) {
      if (item.variable && !item.array) slots.insert(*item.variable);
    }
    if (statement.kind != Statement::Kind::either) continue;
    std::map<Slot, std::size_t> alternatives;
    for (const Block& alternative : statement.blocks) {
      for (const Slot slot : always_read(alternative)) {
        if (++alternatives[slot] == statement.blocks.size()) slots.insert(slot);
      }
    }
  }
  return slots;
}

}  // namespace judge
