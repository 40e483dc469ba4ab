#include "grammar/rules.h"
#include "grammar/geometry.h"

namespace judge {
namespace {

using Column = std::vector<std::int64_t>;

class RuleCheck {
 public:
  RuleCheck(const Rule& rule, const Grammar& grammar, const Values& values)
      : rule_(rule),
        grammar_(grammar),
        values_(values),
        first_(values.columns[rule.columns.front()]),
        last_(values.columns[rule.columns.back()]) {}

  void run() const {
    if (rule_.kind == Rule::Kind::subset) return subset();
    if (rule_.kind == Rule::Kind::region) return region();
    for (const Slot slot : rule_.columns) {
      if (values_.columns[slot].size() != first_.size()) fail("its variables have different numbers of values");
    }
    if (rule_.is_on_points()) return points();
    switch (rule_.kind) {
      case Rule::Kind::sorted: return sorted();
      case Rule::Kind::distinct: return distinct();
      case Rule::Kind::permutation: return permutation();
      case Rule::Kind::simple: return simple();
      default: return connected();
    }
  }

 private:
  [[noreturn]] void fail(const std::string& how, std::optional<std::size_t> element = {}) const {
    throw Broken{fmt::format(R"(the rule "{}" is broken: {})", rule_.written, how), rule_.columns.front(), element};
  }

  [[nodiscard]] std::string element_name(std::size_t index) const {
    return fmt::format("{}[{}]", grammar_.variables[rule_.columns.front()].name, index + 1);
  }

  void subset() const {
    Column allowed = last_;
    std::ranges::sort(allowed);
    for (std::size_t i = 0; i < first_.size(); ++i) {
      if (!std::ranges::binary_search(allowed, first_[i]))
        fail(fmt::format(R"({} is not in "{}")", element_name(i), grammar_.variables[rule_.columns.back()].name), i);
    }
  }

  void region() const {
    const auto row_at = [&](std::size_t row) { return values_.texts[static_cast<std::size_t>(first_[row])]; };
    const auto is_in = [&](std::size_t row, std::size_t at) {
      return at < row_at(row).size() && has(rule_.cells, row_at(row)[at]);
    };
    std::vector<std::size_t> starts{0};
    for (std::size_t row = 0; row < first_.size(); ++row) starts.push_back(starts.back() + row_at(row).size());
    DisjointSets joined(starts.back());
    int parts = 0;
    for (std::size_t row = 0; row < first_.size(); ++row) {
      for (std::size_t at = 0; at < row_at(row).size(); ++at) {
        if (!is_in(row, at)) continue;
        ++parts;
        if (at > 0 && is_in(row, at - 1) && joined.unite(starts[row] + at, starts[row] + at - 1)) --parts;
        if (row > 0 && is_in(row - 1, at) && joined.unite(starts[row] + at, starts[row - 1] + at)) --parts;
      }
    }
    if (parts > 1) fail(fmt::format("those cells lie in {} separate parts", parts));
  }

  void points() const {
    const geometry::Points all = geometry::points_of(first_, last_);
    if (!geometry::are_near(all)) fail("a coordinate is beyond 10^18, which is the limit");
    if (geometry::is_convex(all)) return;
    if (rule_.kind == Rule::Kind::convex) fail("they do not go once around, turning left at each");
    if (all.size() > geometry::most_paired)
      fail(fmt::format("there are more than {} points, which is the limit unless they are a convex polygon",
                       geometry::most_paired));
    if (rule_.kind == Rule::Kind::general && !geometry::is_in_general_position(all))
      fail("two are equal, or three lie on one line");
    if (rule_.kind == Rule::Kind::polygon && !geometry::is_simple_polygon(all))
      fail("two sides touch, or it does not go counter-clockwise");
  }

  void sorted() const {
    const auto drop = std::ranges::is_sorted_until(first_);
    const auto index = static_cast<std::size_t>(drop - first_.begin());
    if (drop != first_.end()) fail(element_name(index) + " is less than the value before it", index);
  }

  template <typename KeyOf>
  void no_repeats(KeyOf key_of) const {
    std::vector<std::pair<decltype(key_of(0)), std::size_t>> keys;
    keys.reserve(first_.size());
    for (std::size_t i = 0; i < first_.size(); ++i) keys.emplace_back(key_of(i), i);
    std::sort(keys.begin(), keys.end());
    const auto twin =
        std::adjacent_find(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.first == b.first; });
    if (twin == keys.end()) return;
    const std::size_t later = std::next(twin)->second;
    fail(rule_.is_graph() ? fmt::format("edge {} repeats edge {}", later + 1, twin->second + 1)
                          : fmt::format("{} repeats {}", element_name(later), element_name(twin->second)),
         later);
  }

  void distinct() const {
    if (rule_.columns.size() <= 2) return no_repeats([this](std::size_t i) { return std::pair(first_[i], last_[i]); });
    no_repeats([this](std::size_t i) {
      Column row;
      for (const Slot slot : rule_.columns) row.push_back(values_.columns[slot][i]);
      return row;
    });
  }

  // The place of column[i] among the `count` numbers that nodes or a permutation take.
  [[nodiscard]] std::size_t place(const Column& column, std::size_t i, std::int64_t count) const {
    const std::int64_t first = first_number(grammar_.variables[rule_.columns.front()]);
    if (!Range{first, first + count - 1}.holds(column[i]))
      fail(fmt::format("{} is outside {}..{}", column[i], first, first + count - 1), i);
    return static_cast<std::size_t>(column[i] - first);
  }

  void permutation() const {
    std::vector<bool> seen(first_.size());
    for (std::size_t i = 0; i < first_.size(); ++i) {
      const std::size_t value = place(first_, i, std::ssize(first_));
      if (seen[value]) fail(fmt::format("{} comes twice", first_[i]), i);
      seen[value] = true;
    }
  }

  void simple() const {
    for (std::size_t i = 0; i < first_.size(); ++i) {
      if (first_[i] == last_[i]) fail(fmt::format("edge {} joins node {} to itself", i + 1, first_[i]), i);
    }
    no_repeats(
        [this](std::size_t i) { return std::pair(std::min(first_[i], last_[i]), std::max(first_[i], last_[i])); });
  }

  void connected() const {
    const std::int64_t nodes = Range{0, INT64_MAX}.clamp(count_of(rule_.expression, rule_.written, values_));
    if (nodes - 1 > std::ssize(first_))
      fail(fmt::format("{} nodes need {} edges, but there are {}", nodes, nodes - 1, first_.size()));
    DisjointSets parts(static_cast<std::size_t>(nodes));
    std::vector<int> degrees(rule_.is_path ? static_cast<std::size_t>(nodes) : 0);
    for (std::size_t i = 0; i < first_.size(); ++i) {
      if (rule_.is_path && std::max(++degrees[place(first_, i, nodes)], ++degrees[place(last_, i, nodes)]) > 2)
        fail(fmt::format("edge {} is the third at its node", i + 1), i);
      const bool joins = parts.unite(place(first_, i, nodes), place(last_, i, nodes));
      if (!joins && rule_.kind == Rule::Kind::tree) fail(fmt::format("edge {} closes a cycle", i + 1), i);
    }
    const std::int64_t first = first_number(grammar_.variables[rule_.columns.front()]);
    for (std::int64_t node = 0; node < nodes; ++node) {
      if (parts.find(static_cast<std::size_t>(node)) != 0)
        fail(fmt::format("no path joins nodes {} and {}", first, first + node));
    }
  }

  const Rule& rule_;
  const Grammar& grammar_;
  const Values& values_;
  const Column& first_;
  const Column& last_;
};

// The values that a condition names, as in "a[2] is 5".
void collect_facts(const Expression& part, const Grammar& grammar, const Values& values, Strings& facts) {
  for (const Expression& operand : part.operands) collect_facts(operand, grammar, values, facts);
  std::string name;
  if (part.aggregate != Aggregate::none) {
    name = fmt::format("{}({})", Strings{"", "min", "max", "sum", "count"}[static_cast<std::size_t>(part.aggregate)],
                       grammar.variables[part.slot].name);
  } else if (part.op == Op::sum) {
    name = grammar.sums[part.slot].written;
  } else if (part.op == Op::element) {
    name = fmt::format("{}[{}]", grammar.variables[part.slot].name, fixed_point(part.operands.front()(values), 0));
  } else if (part.op == Op::variable) {
    const Variable& variable = grammar.variables[part.slot];
    name = variable.is_numeric() ? variable.name : "len(" + variable.name + ")";
  } else {
    return;
  }
  values.undefined = false;
  const std::string fact = name + " is " + fixed_point(part(values), part.decimals);
  if (!values.undefined && !has(facts, fact)) facts.push_back(fact);
}

std::string breach_of(const Rule& rule, const Grammar& grammar, const Values& values) {
  Strings facts;
  collect_facts(rule.expression, grammar, values, facts);
  return fmt::format(R"(the rule "{}" is broken{}{})", rule.written, facts.empty() ? "" : ": ", join(facts, ", "));
}

Slot longest_of(const Sweep& sweep, const Values& values) {
  return std::ranges::max(sweep.lists, {}, [&](Slot slot) { return values.columns[slot].size(); });
}

}  // namespace

void require_rule(const Rule& rule, const Grammar& grammar, const Values& values) {
  if (rule.kind != Rule::Kind::condition) return RuleCheck(rule, grammar, values).run();
  if (!holds(rule.expression, values)) throw Broken{breach_of(rule, grammar, values)};
}

std::optional<std::int64_t> first_breach(const Sweep& sweep, const Grammar& grammar, Values& values) {
  const std::int64_t length = std::ssize(values.columns[longest_of(sweep, values)]);
  const std::int64_t outer = std::exchange(values.index, 1);
  while (values.index <= length && holds(grammar.rules[sweep.rule].expression, values)) ++values.index;
  const std::int64_t reached = std::exchange(values.index, outer);
  return reached <= length ? std::optional(reached) : std::nullopt;
}

void require_sweep(const Sweep& sweep, const Grammar& grammar, Values& values) {
  const std::optional<std::int64_t> breach = first_breach(sweep, grammar, values);
  if (!breach) return;
  values.index = *breach;
  throw Broken{breach_of(grammar.rules[sweep.rule], grammar, values), longest_of(sweep, values),
               static_cast<std::size_t>(*breach - 1)};
}

}  // namespace judge
