#include "grammar/generate/grids.h"

#include <map>
#include <numeric>

namespace judge {
namespace {

using CellCounts = std::map<std::string, Range>;  // By the characters that are counted.

void note_counts(const Expression& condition, Slot slot, const Values* values, CellCounts& counts) {
  if (condition.op == Op::both) {
    for (const Expression& part : condition.operands) note_counts(part, slot, values, counts);
  }
  if (condition.op != Op::less && condition.op != Op::at_most && condition.op != Op::equal) return;
  for (const bool is_left : {true, false}) {
    const Expression& count = condition.operands[is_left ? 0 : 1];
    const Expression& other = condition.operands[is_left ? 1 : 0];
    if (count.counted.empty() || count.slot != slot || other.mentions(slot)) continue;
    Range& range = counts.try_emplace(count.counted, Range{0, longest_list}).first->second;
    if (values == nullptr) continue;
    const Wide limit = other(*values) + (condition.op != Op::less ? 0 : (is_left ? -1 : 1));
    if (is_left || condition.op == Op::equal) range.high = range.clamp(limit);
    if (!is_left || condition.op == Op::equal) range.low = range.clamp(limit);
  }
}

CellCounts counts_for(const Grammar& grammar, Slot slot, const Values* values) {
  CellCounts counts;
  for (const Rule& rule : grammar.rules) note_counts(rule.expression, slot, values, counts);
  return counts;
}

std::string region_cells(const Grammar& grammar, Slot slot) {
  const auto rule = std::ranges::find_if(
      grammar.rules, [&](const Rule& one) { return one.kind == Rule::Kind::region && one.columns[0] == slot; });
  return rule == grammar.rules.end() ? "" : rule->cells;
}

// All the cells, in an order in which each touches an earlier one.
std::vector<std::size_t> spreading_order(std::size_t rows, std::size_t width, Random& random) {
  std::vector<std::size_t> order;
  std::vector<std::size_t> edge{random.below(rows * width)};
  std::vector<bool> seen(rows * width);
  seen[edge[0]] = true;
  while (!edge.empty()) {
    std::swap(edge.back(), edge[edge.size() - 1 - random.below(std::min<std::size_t>(edge.size(), 3))]);
    const std::size_t cell = order.emplace_back(edge.back());
    edge.pop_back();
    std::vector<std::size_t> around{cell - width, cell + width, cell % width > 0 ? cell - 1 : cell,
                                    (cell + 1) % width > 0 ? cell + 1 : cell};
    random.shuffle(around);
    for (const std::size_t next : around) {
      if (next >= seen.size() || seen[next]) continue;
      seen[next] = true;
      edge.push_back(next);
    }
  }
  return order;
}

}  // namespace

bool has_cell_rules(const Grammar& grammar, Slot slot) {
  return !region_cells(grammar, slot).empty() || !counts_for(grammar, slot, nullptr).empty();
}

// The characters are chosen first. Those of the region then go to the start of a spreading order.
Strings build_grid(const Grammar& grammar, Slot slot, std::int64_t rows, std::int64_t width, const Values& values,
                   Random& random) {
  const std::int64_t size = rows * width;
  if (size == 0 || size > largest_input.count) return {};
  const std::string& alphabet = grammar.variables[slot].alphabet;
  const CellCounts counts = counts_for(grammar, slot, &values);
  std::string free = alphabet;
  std::string letters;
  for (const auto& [chars, range] : counts) {
    std::erase_if(free, [&counted = chars](char c) { return has(counted, c); });
    const std::int64_t wanted = random.within({range.low, range.clamp(Wide{size} / std::ssize(alphabet) * 2)});
    for (std::int64_t i = 0; i < wanted && std::ssize(letters) < size; ++i)
      letters += chars[random.below(chars.size())];
  }
  if (free.empty()) free = alphabet;
  while (std::ssize(letters) < size) letters += free[random.below(free.size())];

  std::vector<char> cells(letters.begin(), letters.end());
  random.shuffle(cells);
  const std::string region = region_cells(grammar, slot);
  std::stable_partition(cells.begin(), cells.end(), [&](char c) { return has(region, c); });
  const auto columns = static_cast<std::size_t>(width);
  Strings grid(static_cast<std::size_t>(rows), std::string(columns, ' '));
  std::size_t next = 0;
  for (const std::size_t cell : spreading_order(grid.size(), columns, random))
    grid[cell / columns][cell % columns] = cells[next++];
  return grid;
}

}  // namespace judge
