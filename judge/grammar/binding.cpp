#include "grammar/binding.h"

#include "grammar/scope.h"

namespace judge {
namespace {

std::vector<Slot> counted_texts(const Expression& expression) {
  std::vector<Slot> slots(expression.counted.empty() ? 0 : 1, expression.slot);
  for (const Expression& operand : expression.operands) append(slots, counted_texts(operand));
  return slots;
}

class Binder {
 public:
  explicit Binder(Grammar& grammar) : grammar_(grammar), bound_(grammar.rules.size()) {}

  void run() {
    const Variable& count = grammar_.variables[grammar_.count];
    if (count.kind != Variable::Kind::number || count.decimals > 0 || !count.low.is_constant() ||
        !count.high.is_constant() || count.low.number < 0) {
      throw InputError(count.place, "the number of cases needs a range of plain whole numbers, as in 1..100");
    }
    scope_.values = {{grammar_.count, 0}};
    note_reading(grammar_.count, nullptr);
    block(grammar_.lines, nullptr);
    for (Slot slot = 0; slot < grammar_.variables.size(); ++slot) {
      const Variable& variable = grammar_.variables[slot];
      if (!readings_.contains(slot))
        throw InputError(variable.place, {R"("{}" is in no line)", variable.name}, R"(add it to "lines" or remove it)");
    }
    grammar_.file_rules.clear();
    for (std::size_t i = 0; i < grammar_.rules.size(); ++i) finish_rule(i);
  }

 private:
  struct Readings {
    std::size_t order = 0;        // Of the first, among all the variables.
    std::set<const List*> lists;  // Null stands for a single value.
  };

  void note_reading(Slot slot, const List* list) {
    readings_.try_emplace(slot, Readings{.order = readings_.size()}).first->second.lists.insert(list);
  }

  [[nodiscard]] bool is_listed(Slot slot) const {
    return readings_.contains(slot) && *readings_.at(slot).lists.rbegin() != nullptr;
  }

  void block(Block& statements, List* list) {
    const Scope outer = scope_;
    for (Statement& statement : statements) {
      for (Item& item : statement.items) bind_item(item, list, statement);
      if (statement.kind == Statement::Kind::repeat) {
        const Scope around = open(statement.rounds, statement, always_read(statement.blocks.front()));
        block(statement.blocks.front(), &statement.rounds);
        close(statement.rounds, around);
      } else {
        for (Block& alternative : statement.blocks) block(alternative, list);
      }
    }
    scope_ = outer;
  }

  void bind_item(Item& item, List* list, const Statement& line) {
    if (!item.variable) return;
    const Slot slot = *item.variable;
    if (scope_.values.contains(slot))
      throw InputError(line.place, {R"("{}" is read twice)", grammar_.variables[slot].name},
                       "give the second value another name");
    if (!item.array) return bind_value(item, slot, list);
    const Scope around = open(*item.array, line, {slot});
    bind_value(item, slot, &*item.array);
    close(*item.array, around);
  }

  void bind_value(Item& item, Slot slot, List* list) {
    const Variable& variable = grammar_.variables[slot];
    for (const Expression* bound : {&variable.low, &variable.high}) {
      require_known(*bound, variable.place, fmt::format(R"(the range of "{}")", variable.name));
      if (variable.kind == Variable::Kind::text) mark_sizes(*bound);
    }
    // In `u: 1..n`, n counts the things that u names, even if none of them is in the input.
    if (list != nullptr && variable.high.op == Op::variable && !is_listed(variable.high.slot))
      mark_sizes(variable.high);
    if (list != nullptr && !has(list->variables, slot)) list->variables.push_back(slot);
    note_reading(slot, list);
    scope_.values[slot] = scope_.depth;
    scope_.columns.erase(slot);
    item.pending = {};
    assign_sums(item.pending, slot, list);
    assign_rules(item.pending, [&](const Rule& rule) { return rule.expression.mentions(slot); });
  }

  // Returns the scope around the list.
  Scope open(List& list, const Statement& statement, std::set<Slot> in_every_round) {
    require_known(list.length, statement.place, fmt::format(R"(the count "{}")", list.written));
    mark_sizes(list.length);
    list.variables.clear();
    list.pending = {};
    Scope around = scope_;
    ++scope_.depth;
    scope_.in_every_round = std::move(in_every_round);
    return around;
  }

  void close(List& list, const Scope& around) {
    scope_ = around;
    for (const Slot slot : list.variables) scope_.columns[slot] = scope_.depth;
    for (const std::size_t sum : list.pending.sums) scope_.sums[sum] = scope_.depth;
    assign_rules(list.pending, [&](const Rule& rule) {
      const auto names = [&](Slot slot) { return has(rule.columns, slot) || rule.expression.mentions(slot); };
      return std::ranges::any_of(list.variables, names) ||
             std::ranges::any_of(rule.expression.slots(Op::sum), [&](Slot sum) { return has(list.pending.sums, sum); });
    });
  }

  // A sum takes one term in each round, so the term must be whole by then.
  void assign_sums(PendingChecks& pending, Slot slot, List* list) {
    for (std::size_t i = 0; i < grammar_.sums.size(); ++i) {
      Sum& sum = grammar_.sums[i];
      if (!sum.term.mentions(slot)) continue;
      const Standing term = scope_.standing_of(sum.term);
      if (!term.known || term.looks_ahead || !term.swept.empty() || (!term.of_round && !term.steps) ||
          (list == nullptr && sum.term.has(Op::index)))
        continue;
      pending.sums.push_back(i);
      scope_.sums.erase(i);
      sum.over_file = list == nullptr;
      if (list != nullptr) list->pending.sums.push_back(i);
    }
  }

  template <typename Concerns>
  void assign_rules(PendingChecks& pending, Concerns concerns) {
    for (std::size_t i = 0; i < grammar_.rules.size(); ++i) {
      if (concerns(grammar_.rules[i])) assign_rule(pending, i);
    }
  }

  void assign_rule(PendingChecks& pending, std::size_t index) {
    Rule& rule = grammar_.rules[index];
    Standing standing = scope_.standing_of(rule.expression, rule.columns);
    if (!standing.known) return;
    if (standing.looks_ahead && standing.of_round) {  // It must wait for the list's end, and so name no current value.
      rule.expression = scope_.by_position(rule.expression, grammar_);
      standing = scope_.standing_of(rule.expression, rule.columns);
    }
    const bool is_condition = rule.kind == Rule::Kind::condition;
    const bool uses_index = rule.expression.has(Op::index);
    if (standing.unfinished && !standing.of_round) {
      // The list's end decides. A check on the way, where elements still to come count as missing, steers the
      // generator and finds a fault at its place.
      if (is_condition && (standing.steps || !uses_index)) pending.rules.push_back(index);
    } else if (!standing.swept.empty()) {
      if (standing.unfinished || !is_condition) return;
      pending.sweeps.push_back({index, standing.swept});
      bound_[index] = true;
    } else if (!standing.looks_ahead && (scope_.depth > 0 || !uses_index)) {
      pending.rules.push_back(index);
      bound_[index] = true;
    }
  }

  void finish_rule(std::size_t index) {
    const Rule& rule = grammar_.rules[index];
    const std::vector<Slot> sums = rule.expression.slots(Op::sum);
    std::vector<Slot> lists = rule.expression.slots(Op::element);
    for (const Slot sum : sums) append(lists, grammar_.sums[sum].term.slots(Op::element));
    append(lists, rule.columns);
    keep(lists);
    keep(counted_texts(rule.expression));
    if (rule.counts_nodes()) mark_sizes(rule.expression);
    if (rule.implied) return;
    for (const Slot slot : lists) {
      if (!is_listed(slot))
        throw InputError(rule.place, {R"("{}" needs an array or a value in a repeat, but "{}" is a single value)",
                                      rule.written, grammar_.variables[slot].name});
    }
    for (const Slot sum : sums) keep(counted_texts(grammar_.sums[sum].term));
    require_one_meaning(rule, lists);
    if (bound_[index]) return;
    const bool over_file = std::ranges::all_of(sums, [this](Slot sum) { return grammar_.sums[sum].over_file; });
    const auto is_count = [this](Slot slot) { return slot == grammar_.count; };
    if (!over_file || !std::ranges::all_of(rule.expression.slots(Op::variable), is_count) ||
        rule.expression.has(Op::element) || rule.expression.has(Op::index) || !rule.columns.empty()) {
      throw InputError(rule.place, {R"(the values in "{}" are never known together)", rule.written},
                       "name an array's element as a[i], compare what is inside a repeat or an either only with what "
                       "is read before it ends, and bound a sum over cases by a plain number");
    }
    grammar_.file_rules.push_back(index);
  }

  // A rule can be held in each place where a name is read only if all else in it is read earlier, or beside it.
  void require_one_meaning(const Rule& rule, const std::vector<Slot>& lists) const {
    std::vector<Slot> named = rule.expression.slots(Op::variable);
    for (const Slot sum : rule.expression.slots(Op::sum)) append(named, grammar_.sums[sum].term.slots(Op::variable));
    append(named, lists);
    for (const Slot slot : named) {
      const Readings& own = readings_.at(slot);
      if (own.lists.size() == 1) continue;
      const bool as_list = has(lists, slot);
      const auto goes_with = [&](Slot other) {
        const Readings& its = readings_.at(other);
        const bool beside = std::ranges::any_of(its.lists, [&](const List* list) { return own.lists.contains(list); });
        return other == slot || (beside ? !as_list || its.lists == own.lists : its.order < own.order);
      };
      const bool also_single = own.lists.contains(nullptr) && (as_list || rule.expression.has(Op::sum));
      if (!rule.columns.empty() || also_single || !std::ranges::all_of(named, goes_with))
        throw InputError(
            rule.place,
            {R"("{}" is read in two places, so "{}" could mean either)", grammar_.variables[slot].name, rule.written},
            "rename one");
    }
  }

  void require_known(const Expression& expression, const Place& place, const std::string& subject) {
    for (const Slot slot : expression.slots(Op::variable)) {
      if (scope_.values.contains(slot)) continue;
      const std::string& name = grammar_.variables[slot].name;
      if (is_listed(slot))
        throw InputError(place, {R"({} uses "{}", which has many values)", subject, name},
                         {"name one, as in {}[i]", name});
      throw InputError(place, {R"({} uses "{}", which has not been read by then)", subject, name},
                       R"(use earlier values only, or a rule under "also")");
    }
    for (const Slot slot : expression.slots(Op::element)) {
      if (scope_.columns.contains(slot) || (scope_.values.contains(slot) && is_listed(slot))) continue;
      throw InputError(place,
                       {"{} takes an element of something that is not an earlier array, or of one in a repeat or an "
                        "either that has ended",
                        subject},
                       "to compare neighbours, use a rule such as a[i-1] < a[i]");
    }
    if (scope_.depth == 0 && expression.has(Op::index))
      throw InputError(place, {"{} uses the index i, but is in no array or repeat", subject});
    keep(expression.slots(Op::element));
    keep(counted_texts(expression));
  }

  void mark_sizes(const Expression& expression) {
    for (const Slot slot : expression.slots(Op::variable)) grammar_.variables[slot].is_size = true;
  }

  void keep(const std::vector<Slot>& slots) {
    for (const Slot slot : slots) grammar_.variables[slot].kept = true;
  }

  Grammar& grammar_;
  std::vector<bool> bound_;
  Scope scope_;
  std::map<Slot, Readings> readings_;
};

// Notes the limit, if the rule compares one sum with something else.
void note_limits(const Expression& condition, Grammar& grammar) {
  if (condition.op == Op::both) {
    for (const Expression& part : condition.operands) note_limits(part, grammar);
  }
  if (condition.op != Op::less && condition.op != Op::at_most && condition.op != Op::equal) return;
  const Expression& left = condition.operands[0];
  const Expression& right = condition.operands[1];
  const auto shifted = [&](Expression limit, int direction) {
    limit.decimals = 0;
    return condition.op == Op::less ? Expression::apply(Op::add, {limit, Expression::constant(direction)}) : limit;
  };
  if (left.op == Op::sum && !right.has(Op::sum)) {
    grammar.sums[left.slot].at_most = shifted(right, -1);
    if (condition.op == Op::equal) grammar.sums[left.slot].at_least = right;
  } else if (right.op == Op::sum && !left.has(Op::sum)) {
    grammar.sums[right.slot].at_least = shifted(left, 1);
    if (condition.op == Op::equal) grammar.sums[right.slot].at_most = left;
  }
}

}  // namespace

void bind_rules(Grammar& grammar) {
  Binder(grammar).run();
  for (const Rule& rule : grammar.rules) note_limits(rule.expression, grammar);
}

}  // namespace judge
