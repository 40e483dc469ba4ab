#include "grammar/generate/prebuilt_columns.h"
#include "grammar/generate/points.h"

namespace judge {

PrebuiltColumns::PrebuiltColumns(const Grammar& grammar, Values& values, RangeNarrowing& narrowing, Random& random)
    : grammar_(grammar),
      values_(values),
      narrowing_(narrowing),
      random_(random),
      items_(grammar.variables.size()),
      prebuilt_(grammar.variables.size()),
      wishes_(grammar.variables.size()) {
  each_statement(grammar.lines, [this](const Statement& statement) {
    for (const Item& item : statement.items) {
      if (item.variable) items_[*item.variable] = &item;
    }
  });
}

void PrebuiltColumns::clear() {
  for (Preset& value : prebuilt_) value.clear();
}

// A list of numbers whose range is the same in each round.
bool PrebuiltColumns::is_free(Slot slot, const List& list) const {
  const Variable& variable = grammar_.variables[slot];
  const auto varies = [&](const Expression& bound) {
    return bound.has(Op::index) ||
           std::ranges::any_of(list.variables, [&](Slot other) { return bound.mentions(other); });
  };
  return variable.kept && variable.kind == Variable::Kind::number && !varies(variable.low) && !varies(variable.high);
}

void PrebuiltColumns::build(const List& list, std::int64_t length, const Style& style) {
  if (length == 0) return;
  for (const Slot slot : list.variables) {
    if (wishes_[slot]) prebuilt_[slot].clear();
    wishes_[slot] = false;
  }
  for (const Slot slot : list.variables) {
    const Variable& variable = grammar_.variables[slot];
    if (!variable.kept || variable.kind != Variable::Kind::number) continue;
    const Rule* graph = nullptr;
    for (const Rule& rule : grammar_.rules) {
      if (rule.is_graph() && rule.columns.front() == slot && (graph == nullptr || rule.counts_nodes())) graph = &rule;
    }
    if (graph != nullptr) {
      build_graph(list, *graph, length, style);
    } else if (is_free(slot, list)) {
      build_column(slot, length, style.values, style.value_reach);
    }
  }
  for (const Slot slot : style.motif == Motif::none ? std::vector<Slot>{} : list.variables) {
    const auto binds_it = [&](const Rule& rule) {
      return (rule.is_graph() || rule.is_on_points() || rule.kind == Rule::Kind::subset) && has(rule.columns, slot);
    };
    if (is_free(slot, list) && !grammar_.variables[slot].is_size && std::ranges::none_of(grammar_.rules, binds_it))
      apply_motif(slot, length, style.motif);
  }
  build_points(list, length, style);
}

void PrebuiltColumns::apply_motif(Slot slot, std::int64_t length, Motif motif) {
  const bool is_sorted = grammar_.has_rule(Rule::Kind::sorted, slot);
  const bool is_built = !prebuilt_[slot].empty();
  const Range range = range_of(grammar_.variables[slot], values_);
  std::vector<std::int64_t> column;
  if (range.empty() || (is_an_order(motif) ? is_sorted : grammar_.has_rule(Rule::Kind::permutation, slot))) return;
  if (is_an_order(motif)) {
    for (std::size_t i = 0; std::cmp_less(i, length); ++i)
      column.push_back(is_built ? *prebuilt_[slot][i] : random_.within(range));
    put_in_order(motif, column);
  } else {
    column = motif_numbers(motif, range, length, is_built && grammar_.has_rule(Rule::Kind::distinct, slot), random_);
    if (std::ssize(column) < length || (is_built && grammar_.has_rule(Rule::Kind::distinct, slot) &&
                                        std::cmp_less(std::set(column.begin(), column.end()).size(), length)))
      return;
    if (is_sorted) std::ranges::sort(column);
  }
  prebuilt_[slot].assign(column.begin(), column.end());
  wishes_[slot] = !is_built;
  has_used_motif = true;
}

// Those of a rule, or for a motif about points, the first two values of each round.
void PrebuiltColumns::build_points(const List& list, std::int64_t length, const Style& style) {
  const Rule* rule = nullptr;
  for (const Rule& one : grammar_.rules) {
    if (one.is_on_points() && has(list.variables, one.columns[1]) &&
        (rule == nullptr || rule->kind == Rule::Kind::general || one.kind == Rule::Kind::convex))
      rule = &one;
  }
  const std::vector<Slot>& axes = rule != nullptr ? rule->columns : list.variables;
  const bool is_wished = style.motif == Motif::convex || (style.motif == Motif::in_line && rule == nullptr);
  if ((rule == nullptr && !is_wished) || axes.size() < 2 || !is_free(axes[0], list) || !is_free(axes[1], list) ||
      !has(list.variables, axes[0]))
    return;
  const auto ranges = [&](std::int64_t reach) {
    return std::pair(range_of(grammar_.variables[axes[0]], values_).near_simplest(reach),
                     range_of(grammar_.variables[axes[1]], values_).near_simplest(reach));
  };
  const Rule::Kind kind = rule == nullptr || is_wished ? Rule::Kind::convex : rule->kind;
  const auto draw = kind == Rule::Kind::convex
                        ? (style.motif == Motif::in_line && is_wished ? on_a_frame : convex_polygon)
                        : (kind == Rule::Kind::polygon ? simple_polygon : in_general_position);
  geometry::Points points;
  for (const std::int64_t reach : {std::max(style.value_reach, length), INT64_MAX}) {
    if (points.empty()) points = draw(random_, ranges(reach).first, ranges(reach).second, length);
  }
  if (points.empty() && rule != nullptr && length > 2)
    throw Broken{fmt::format(R"(there is no room for {} points under the rule "{}")", length, rule->written)};
  if (rule == nullptr || rule->kind == Rule::Kind::general) random_.shuffle(points);
  for (const auto& [slot, axis] : {std::pair(axes[0], &geometry::Point::first), {axes[1], &geometry::Point::second}}) {
    prebuilt_[slot].clear();
    for (const geometry::Point& point : points) prebuilt_[slot].emplace_back(static_cast<std::int64_t>(point.*axis));
    wishes_[slot] = rule == nullptr;
  }
  has_used_motif |= is_wished && !points.empty();
}

void PrebuiltColumns::weigh_edges(const List& list, const Rule& rule, const std::vector<WeightedEdge>& edges) {
  for (const Slot slot : list.variables) {
    if (has(rule.columns, slot) || !is_free(slot, list) ||
        std::ranges::none_of(edges, [](const WeightedEdge& edge) { return edge.weight.has_value(); }))
      continue;
    const Range range = range_of(grammar_.variables[slot], values_);
    prebuilt_[slot].clear();
    for (const WeightedEdge& edge : edges)
      prebuilt_[slot].push_back(
          edge.weight ? std::optional(range.clamp(Wide{std::max<std::int64_t>(range.low, 1)} + *edge.weight))
                      : std::nullopt);
    wishes_[slot] = true;
  }
}

bool PrebuiltColumns::allows_edge(const Rule& rule, Edge edge) {
  values_.current[rule.columns[0]] = edge.first;
  return range_of(grammar_.variables[rule.columns[1]], values_).holds(edge.second) &&
         narrowing_.accepts(*items_[rule.columns[1]], edge.second);
}

void PrebuiltColumns::build_graph(const List& list, const Rule& rule, std::int64_t length, const Style& style) {
  const Shape shape = rule.is_path ? Shape::path : style.shape;
  const bool is_in_order = style.is_in_order || shape > Shape::binary;
  const Slot from = rule.columns[0];
  const Slot to = rule.columns[1];
  const Range starts = range_of(grammar_.variables[from], values_);
  const std::int64_t first = rule.counts_nodes() ? first_number(grammar_.variables[from]) : starts.low;
  values_.current[from] = starts.high;
  const Wide wanted = rule.counts_nodes()
                          ? rule.expression(values_)
                          : Wide{std::max(starts.high, range_of(grammar_.variables[to], values_).high)} - first + 1;
  const std::int64_t nodes = Range{0, INT64_MAX}.clamp(wanted);
  const bool simple = grammar_.has_rule(Rule::Kind::simple, from);
  if ((rule.counts_nodes() && nodes - 1 > length) || (simple && Wide{nodes} * (nodes - 1) / 2 < length)) {
    throw Broken{fmt::format(R"(the rule "{}" cannot hold with {} nodes and {} edges)", rule.written, nodes, length)};
  }
  std::vector<Edge> edges;
  std::vector<WeightedEdge> shaped;
  if (rule.counts_nodes() || (shape != Shape::random && nodes - 1 <= length)) {
    if (is_in_order) shaped = graph_in_order(random_, nodes, shape);
    if (!is_in_order) edges = random_tree(random_, nodes, shape);
  }
  shaped.resize(std::min(shaped.size(), static_cast<std::size_t>(length)));
  if (shape == Shape::lattice) random_.shuffle(shaped);
  for (const WeightedEdge& one : shaped) edges.push_back(one.edge);
  const std::set<Edge> in_shape(edges.begin(), edges.begin() + std::ssize(shaped));
  if (simple) add_simple_edges(random_, nodes, length, edges);
  std::erase_if(edges, [&](const Edge& edge) { return in_shape.contains(edge); });
  std::vector<std::optional<Edge>> rows;
  rows.reserve(static_cast<std::size_t>(length));
  for (const WeightedEdge& one : shaped) rows.emplace_back(one.edge);
  rows.insert(rows.end(), edges.begin(), edges.end());
  rows.resize(static_cast<std::size_t>(length));
  if (shaped.empty()) random_.shuffle(rows);
  weigh_edges(list, rule, shaped);

  const bool upward = allows_edge(rule, {first, first + 1});
  const bool downward = allows_edge(rule, {first + 1, first});
  prebuilt_[from].assign(rows.size(), std::nullopt);
  prebuilt_[to].assign(rows.size(), std::nullopt);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<Edge>& row = rows[i];
    if (!row) continue;
    const bool turned = upward == downward ? !is_in_order && random_.below(2) == 0 : downward;
    prebuilt_[turned ? to : from][i] = first + row->first;
    prebuilt_[turned ? from : to][i] = first + row->second;
  }
}

void PrebuiltColumns::build_column(Slot slot, std::int64_t length, Fill fill, std::int64_t reach) {
  const Variable& variable = grammar_.variables[slot];
  const bool permutation = grammar_.has_rule(Rule::Kind::permutation, slot);
  const bool sorted = grammar_.has_rule(Rule::Kind::sorted, slot);
  const auto alone = std::ranges::find_if(grammar_.rules, [&](const Rule& rule) {
    return rule.kind == Rule::Kind::distinct && rule.columns == std::vector{slot};
  });
  const bool distinct = permutation || alone != grammar_.rules.end();
  if (!sorted && !distinct) return;

  const Range whole =
      permutation ? Range{first_number(variable), first_number(variable) + length - 1} : range_of(variable, values_);
  const std::int64_t needed = distinct ? length : 1;
  if (whole.size() < needed)
    throw Broken{fmt::format("the rule \"distinct({})\" cannot hold for {} values in {}..{}", variable.name, length,
                             whole.low, whole.high)};
  Range range = whole.near_simplest(std::max(reach, needed));
  for (const Sum& sum : grammar_.sums) {
    if (sum.term.is_variable(slot) && sum.at_most)
      range.high = range.clamp(std::max((*sum.at_most)(values_) / length, Wide{range.low} + needed - 1));
  }
  if (fill == Fill::low) range.high = range.low + (needed - 1);
  if (fill == Fill::high) range.low = range.high - (needed - 1);

  std::vector<std::int64_t> column;
  if (distinct) column = distinct_values(random_, range, length);
  while (std::ssize(column) < length) column.push_back(random_.pick(range, fill));
  if (sorted || fill == Fill::low || fill == Fill::high) std::ranges::sort(column);
  if (!sorted && fill == Fill::high) std::ranges::reverse(column);
  prebuilt_[slot].assign(column.begin(), column.end());
}

}  // namespace judge
