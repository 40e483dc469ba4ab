#include "grammar/generate/prebuilt_columns.h"

namespace judge {

PrebuiltColumns::PrebuiltColumns(const Grammar& grammar, Values& values, RangeNarrowing& narrowing, Random& random)
    : grammar_(grammar),
      values_(values),
      narrowing_(narrowing),
      random_(random),
      items_(grammar.variables.size()),
      prebuilt_(grammar.variables.size()) {
  each_statement(grammar.lines, [this](const Statement& statement) {
    for (const Item& item : statement.items) {
      if (item.variable) items_[*item.variable] = &item;
    }
  });
}

void PrebuiltColumns::clear() {
  for (Preset& value : prebuilt_) value.clear();
}

void PrebuiltColumns::build(const List& list, std::int64_t length, Fill fill, std::int64_t reach, Shape shape) {
  for (const Slot slot : list.variables) {
    const Variable& variable = grammar_.variables[slot];
    if (!variable.kept || variable.kind != Variable::Kind::number || length == 0) continue;
    const Rule* graph = nullptr;
    for (const Rule& rule : grammar_.rules) {
      if (rule.is_graph() && rule.columns.front() == slot && (graph == nullptr || rule.counts_nodes())) graph = &rule;
    }
    const auto varies = [&](const Expression& bound) {
      return bound.has(Op::index) ||
             std::ranges::any_of(list.variables, [&](Slot other) { return bound.mentions(other); });
    };
    if (graph != nullptr) {
      build_graph(*graph, length, shape);
    } else if (!varies(variable.low) && !varies(variable.high)) {
      build_column(slot, length, fill, reach);
    }
  }
}

bool PrebuiltColumns::allows_edge(const Rule& rule, Edge edge) {
  values_.current[rule.columns[0]] = edge.first;
  return range_of(grammar_.variables[rule.columns[1]], values_).holds(edge.second) &&
         narrowing_.accepts(*items_[rule.columns[1]], edge.second);
}

void PrebuiltColumns::build_graph(const Rule& rule, std::int64_t length, Shape shape) {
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
  if (rule.counts_nodes() || (shape != Shape::random && nodes - 1 <= length))
    edges = random_tree(random_, nodes, shape);
  if (simple) add_simple_edges(random_, nodes, length, edges);
  std::vector<std::optional<Edge>> rows(edges.begin(), edges.end());
  rows.resize(static_cast<std::size_t>(length));
  random_.shuffle(rows);

  const bool upward = allows_edge(rule, {first, first + 1});
  const bool downward = allows_edge(rule, {first + 1, first});
  prebuilt_[from].assign(rows.size(), std::nullopt);
  prebuilt_[to].assign(rows.size(), std::nullopt);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<Edge>& row = rows[i];
    if (!row) continue;
    const bool turned = upward == downward ? random_.below(2) == 0 : downward;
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
