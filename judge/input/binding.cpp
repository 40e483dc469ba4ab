#include "input/binding.h"

#include <set>

namespace judge {
namespace {

template <typename... Args>
[[noreturn]] void fail_at(const std::string& place, fmt::format_string<Args...> format, Args&&... args) {
  throw InputError("{}: {}", place, fmt::format(format, std::forward<Args>(args)...));
}

class Binder {
 public:
  explicit Binder(Grammar& grammar) : grammar_(grammar), bound_(grammar.rules.size()) {}

  void run() {
    const Variable& count = grammar_.variables[grammar_.count];
    if (count.kind != Variable::Kind::number || count.decimals > 0 || !count.low.is_constant() ||
        !count.high.is_constant() || count.low.number < 0) {
      fail_at(count.place, "the number of cases needs a range of plain whole numbers, as in 1..100");
    }
    scope_ = read_ = {grammar_.count};
    block(grammar_.lines, nullptr);
    for (Slot slot = 0; slot < grammar_.variables.size(); ++slot) {
      const Variable& variable = grammar_.variables[slot];
      if (!read_.contains(slot))
        fail_at(variable.place, R"("{}" is in no line; add it to "lines" or remove it)", variable.name);
    }
    grammar_.file_rules.clear();
    for (std::size_t i = 0; i < grammar_.rules.size(); ++i) finish_rule(i);
  }

 private:
  void block(Block& statements, List* list) {
    const std::set<Slot> outer = scope_;
    for (Statement& statement : statements) {
      for (Item& item : statement.items) bind_item(item, list, statement);
      if (statement.kind == Statement::Kind::repeat) {
        open(statement.rounds, list, statement);
        block(statement.blocks.front(), &statement.rounds);
        close(statement.rounds);
      } else {
        for (Block& alternative : statement.blocks) block(alternative, list);
      }
    }
    scope_ = outer;
  }

  void bind_item(Item& item, List* list, const Statement& line) {
    if (!item.variable) return;
    const Slot slot = *item.variable;
    Variable& variable = grammar_.variables[slot];
    if (scope_.contains(slot))
      fail_at(line.place, R"("{}" is read twice; give the second value another name)", variable.name);
    if (item.array) {
      open(*item.array, list, line);
      list = &*item.array;
    }
    for (const Expression* bound : {&variable.low, &variable.high}) {
      require_known(*bound, list, variable.place, fmt::format(R"(the range of "{}")", variable.name));
      if (variable.kind == Variable::Kind::text) mark_sizes(*bound);
    }
    // In `u: 1..n`, n counts the things that u names, even if none of them is in the input.
    if (list != nullptr && variable.high.op == Op::variable && !listed_.contains(variable.high.slot))
      mark_sizes(variable.high);
    if (list != nullptr && !has(list->variables, slot)) {
      if (!listed_.insert(slot).second) in_two_lists_.insert(slot);
      list->variables.push_back(slot);
    }
    scope_.insert(slot);
    read_.insert(slot);
    assign_duties(item, slot, list);
    if (item.array) {
      scope_.erase(slot);
      close(*item.array);
    }
  }

  void assign_duties(Item& item, Slot slot, List* list) {
    item.duties = {};
    for (std::size_t i = 0; i < grammar_.sums.size(); ++i) {
      Sum& sum = grammar_.sums[i];
      if (!sum.term.mentions(slot) || !is_known(sum.term)) continue;
      item.duties.sums.push_back(i);
      sum.over_file = list == nullptr;
      if (list != nullptr) list->duties.sums.push_back(i);
    }
    assign_rules(item.duties, [&](const Rule& rule) { return rule.expression.mentions(slot); });
  }

  void open(List& list, const List* outer, const Statement& statement) {
    require_known(list.length, outer, statement.place, fmt::format(R"(the count "{}")", list.written));
    mark_sizes(list.length);
    list.variables.clear();
    list.duties = {};
  }

  void close(List& list) {
    complete_.insert(list.variables.begin(), list.variables.end());
    summed_.insert(list.duties.sums.begin(), list.duties.sums.end());
    assign_rules(list.duties, [&](const Rule& rule) {
      return std::ranges::any_of(rule.columns, [&](Slot slot) { return has(list.variables, slot); }) ||
             std::ranges::any_of(rule.expression.slots(Op::sum), [&](Slot sum) { return has(list.duties.sums, sum); });
    });
  }

  template <typename Concerns>
  void assign_rules(Duties& duties, Concerns concerns) {
    for (std::size_t i = 0; i < grammar_.rules.size(); ++i) {
      const Rule& rule = grammar_.rules[i];
      if (!concerns(rule) || !is_known(rule.expression) || !all_in(rule.columns, complete_)) continue;
      duties.rules.push_back(i);
      bound_[i] = true;
    }
  }

  void finish_rule(std::size_t index) {
    const Rule& rule = grammar_.rules[index];
    if (rule.counts_nodes()) mark_sizes(rule.expression);
    keep(rule.expression.slots(Op::element));
    keep(rule.columns);
    for (const Slot slot : rule.columns) {
      const std::string& name = grammar_.variables[slot].name;
      if (!listed_.contains(slot))
        fail_at(rule.place, R"("{}" needs an array or a value in a repeat, but "{}" is a single value)", rule.written,
                name);
      if (in_two_lists_.contains(slot))
        fail_at(rule.place, R"("{}" is read in two places, so "{}" could mean either; rename one)", name, rule.written);
    }
    const std::vector<Slot> sums = rule.expression.slots(Op::sum);
    for (const Slot sum : sums) keep(grammar_.sums[sum].term.slots(Op::element));
    if (bound_[index] || rule.implied) return;
    const bool over_file = std::ranges::all_of(sums, [this](Slot sum) { return grammar_.sums[sum].over_file; });
    if (!over_file || !all_in(rule.expression.slots(Op::variable), scope_) || rule.expression.has(Op::element)) {
      fail_at(
          rule.place,
          R"(the values in "{}" are never known together; name an array's element as a[i], and bound a sum over cases by a plain number)",
          rule.written);
    }
    grammar_.file_rules.push_back(index);
  }

  void require_known(const Expression& expression, const List* list, const std::string& place,
                     const std::string& subject) {
    for (const Slot slot : expression.slots(Op::variable)) {
      if (scope_.contains(slot)) continue;
      const std::string& name = grammar_.variables[slot].name;
      if (listed_.contains(slot))
        fail_at(place, R"({0} uses "{1}", which has many values; name one, as in {1}[i])", subject, name);
      fail_at(place,
              R"({} uses "{}", which has not been read by then; use earlier values only, or a rule under "also")",
              subject, name);
    }
    if (!all_in(expression.slots(Op::element), listed_))
      fail_at(place,
              "{} takes an element of something that is not an earlier array; to compare neighbours, use a rule such "
              "as a[i-1] < a[i]",
              subject);
    if (list == nullptr && expression.has(Op::index))
      fail_at(place, "{} uses the index i, but is in no array or repeat", subject);
    keep(expression.slots(Op::element));
  }

  [[nodiscard]] bool is_known(const Expression& expression) const {
    return all_in(expression.slots(Op::variable), scope_) && all_in(expression.slots(Op::element), listed_) &&
           all_in(expression.slots(Op::sum), summed_);
  }

  static bool all_in(const std::vector<Slot>& slots, const std::set<Slot>& set) {
    return std::ranges::all_of(slots, [&](Slot slot) { return set.contains(slot); });
  }

  void mark_sizes(const Expression& expression) {
    for (const Slot slot : expression.slots(Op::variable)) grammar_.variables[slot].is_size = true;
  }

  void keep(const std::vector<Slot>& slots) {
    for (const Slot slot : slots) grammar_.variables[slot].kept = true;
  }

  Grammar& grammar_;
  std::vector<bool> bound_;
  std::set<Slot> scope_;  // Variables that have one current value here.
  std::set<Slot> read_;
  std::set<Slot> listed_;    // Variables whose list has begun,
  std::set<Slot> complete_;  // and has ended.
  std::set<Slot> in_two_lists_;
  std::set<Slot> summed_;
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
