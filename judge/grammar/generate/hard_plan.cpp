#include "grammar/binding.h"
#include "grammar/generate/plan.h"

namespace judge {
namespace {

constexpr std::int64_t long_list = 200;
constexpr std::int64_t large_number = 1000;

// What the grammar has that a hard test could be made of.
struct Material {
  bool has_numbers = false;  // In a long list,
  bool has_keys = false;     // and from a range that has room for collisions.
  bool has_large_single = false;
  bool has_text = false;
  bool has_grid = false;
  bool has_points = false;
  bool has_weights = false;
};

// Roughly, with every earlier value at its largest.
class Survey {
 public:
  explicit Survey(const Grammar& grammar) : grammar_(grammar) {
    values_.current.resize(grammar.variables.size());
    values_.columns.resize(grammar.variables.size());
    values_.is_open.resize(grammar.variables.size());
    look_at(grammar.lines, 1);
  }

  Material found;

 private:
  std::int64_t largest_of(const Expression& bound) {
    if (bound.has(Op::element) || !bound.counted.empty() || bound.has(Op::sum)) return long_list;
    return Range{INT64_MIN, INT64_MAX}.clamp(bound(values_));
  }

  void look_at(const Block& block, std::int64_t rounds) {
    for (const Statement& statement : block) {
      const std::int64_t inner =
          statement.kind == Statement::Kind::repeat ? std::max(rounds, largest_of(statement.rounds.length)) : rounds;
      for (const Block& body : statement.blocks) look_at(body, inner);
      for (const Item& item : statement.items) {
        if (item.variable)
          look_at(*item.variable, item.array ? std::max(rounds, largest_of(item.array->length)) : rounds);
      }
      look_at_round(statement.rounds.variables, inner);
    }
  }

  void look_at(Slot slot, std::int64_t count) {
    const Variable& variable = grammar_.variables[slot];
    const std::int64_t high = values_.current[slot] = largest_of(variable.high);
    if (variable.kind == Variable::Kind::text && variable.alphabet.size() > 1 && !variable.pattern &&
        !variable.long_range) {
      found.has_text |= high >= long_list / 10;
      found.has_grid |= count > 4 && high > 4 && variable.low.has(Op::variable);
    }
    if (variable.kind != Variable::Kind::number || variable.is_size || is_on_graph(slot)) return;
    const bool is_whole =
        variable.decimals == 0 && !grammar_.has_rule(Rule::Kind::permutation, slot) && !variable.high.has(Op::variable);
    found.has_numbers |= count >= long_list / 10;
    found.has_keys |= count >= long_list * 10 && is_whole && high >= large_number * 100;
    found.has_large_single |= is_whole && high >= large_number;
  }

  void look_at_round(const std::vector<Slot>& slots, std::int64_t rounds) {
    if (slots.size() < 2) return;
    const Variable& first = grammar_.variables[slots[0]];
    const Variable& second = grammar_.variables[slots[1]];
    const auto is_coordinate = [](const Variable& one) {
      return one.kind == Variable::Kind::number && one.low.is_constant() && one.high.is_constant();
    };
    found.has_points |= rounds > 4 && is_coordinate(first) && is_coordinate(second) && first.written == second.written;
    found.has_weights |= is_on_graph(slots[0]) && slots.size() > 2;
  }

  [[nodiscard]] bool is_on_graph(Slot slot) const {
    return std::ranges::any_of(grammar_.rules,
                               [&](const Rule& rule) { return rule.is_graph() && has(rule.columns, slot); });
  }

  const Grammar& grammar_;
  Values values_;
};

// Rounds that start with two numbers up to one count are edges, even if no rule says so, unless they are ordered.
Grammar with_graph_named(Grammar grammar) {
  std::optional<Rule> named;
  each_statement(grammar.lines, [&](const Statement& statement) {
    const std::vector<Slot>& slots = statement.rounds.variables;
    if (named || slots.size() < 2 || statement.blocks.front().front().kind != Statement::Kind::line ||
        statement.blocks.front().front().items.size() < 2)
      return;
    const Variable& from = grammar.variables[slots[0]];
    const auto orders_them = [&](const Rule& rule) {
      return rule.expression.op == Op::at_most && rule.expression.mentions(slots[0]);
    };
    if (from.kind == Variable::Kind::number && from.high.has(Op::variable) &&
        from.written == grammar.variables[slots[1]].written && std::ranges::none_of(grammar.rules, orders_them))
      named = {
          .kind = Rule::Kind::simple, .written = "a simple graph", .columns = {slots[0], slots[1]}, .implied = true};
  });
  if (!named || std::ranges::any_of(grammar.rules, &Rule::is_graph)) return grammar;
  grammar.rules.push_back(*named);
  bind_rules(grammar);
  return grammar;
}

std::vector<Motif> motifs_for(const Material& found, bool is_a_graph) {
  using enum Motif;
  std::vector<Motif> motifs;
  if (found.has_numbers)
    append(motifs,
           is_a_graph ? std::vector{rising, falling} : std::vector{rising, falling, middle_pivot, median_pivot});
  if (found.has_keys && !is_a_graph) append(motifs, {hash_cpp, hash_python});
  if (found.has_large_single && !is_a_graph && !found.has_points) append(motifs, {primes, squares, divisors});
  if ((found.has_numbers && !is_a_graph) || found.has_text) append(motifs, {nearly_equal, periodic});
  if (found.has_text) append(motifs, {thue_morse, scattered});
  if (found.has_grid) motifs.push_back(maze);
  if (found.has_points) append(motifs, {convex, in_line});
  return motifs;
}

}  // namespace

std::vector<PlannedTest> hard_plan(const Grammar& grammar, const Place& place) {
  const Grammar with_graph = with_graph_named(grammar);
  const Material found = Survey(with_graph).found;
  const auto graph = std::ranges::find_if(with_graph.rules, &Rule::is_graph);
  std::vector<PlannedTest> plan;
  const auto add = [&](const std::string& name, const Grammar& bounds, const Style& style) {
    plan.push_back({.name = "hard-" + replace_all(name, "_", "-"),
                    .place = place,
                    .grammar = bounds,
                    .style = style,
                    .is_extra = true});
  };
  for (const Motif motif : motifs_for(found, std::ranges::any_of(grammar.rules, &Rule::is_graph))) {
    Style style = largest_style(Fill::random);
    style.motif = motif;
    add(motif_names.at(static_cast<std::size_t>(motif)), grammar, style);
  }
  // A program that mixes up a grid's sides passes on the largest grids, which are square.
  if (found.has_grid) {
    add("uneven", grammar, {.sizes = Fill::spread, .enough = mebibytes(1)});
    plan.back().count = 8;
  }
  if (graph == with_graph.rules.end()) return plan;
  const bool is_a_tree = grammar.has_rule(Rule::Kind::tree, graph->columns[0]);
  const bool is_a_path = std::ranges::any_of(grammar.rules, &Rule::is_path);
  for (std::size_t i = 1; i < (is_a_path ? 2 : shape_names.size()); ++i) {
    const auto shape = static_cast<Shape>(i);
    const bool is_weighed = shape >= Shape::lattice;
    for (const auto& [values, suffix] : {std::pair(Fill::random, ""), {Fill::high, "-high"}, {Fill::low, "-low"}}) {
      Style style = largest_style(values, shape);
      style.is_in_order = true;
      if (is_weighed ? found.has_weights && !is_a_tree && values == Fill::random
                     : found.has_numbers || values == Fill::random)
        add(shape_names[i] + suffix, with_graph, style);
    }
  }
  return plan;
}

}  // namespace judge
