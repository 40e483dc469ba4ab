#pragma once

#include "grammar/generate/range_narrowing.h"
#include "grammar/generate/structures.h"
#include "grammar/generate/style.h"

namespace judge {

// The values of one variable for a whole list, built ahead so that a named rule holds. A gap is drawn freely.
using Preset = std::vector<std::optional<std::int64_t>>;

// Builds the presets for lists as they open.
class PrebuiltColumns {
 public:
  PrebuiltColumns(const Grammar& grammar, Values& values, RangeNarrowing& narrowing, Random& random);

  void build(const List& list, std::int64_t length, const Style& style);
  void clear();
  [[nodiscard]] std::optional<std::int64_t> next(Slot slot) const {
    const std::size_t index = values_.columns[slot].size();
    return index < prebuilt_[slot].size() ? prebuilt_[slot][index] : std::nullopt;
  }

  // A motif's value is only a wish, which a rule may refuse.
  [[nodiscard]] bool is_a_wish(Slot slot) const { return wishes_[slot]; }

  bool has_used_motif = false;

 private:
  [[nodiscard]] bool is_free(Slot slot, const List& list) const;
  void build_points(const List& list, std::int64_t length, const Style& style);
  void apply_motif(Slot slot, std::int64_t length, Motif motif);
  void weigh_edges(const List& list, const Rule& rule, const std::vector<WeightedEdge>& edges);
  void build_graph(const List& list, const Rule& rule, std::int64_t length, const Style& style);
  void build_column(Slot slot, std::int64_t length, Fill fill, std::int64_t reach);
  bool allows_edge(const Rule& rule, Edge edge);

  const Grammar& grammar_;
  Values& values_;
  RangeNarrowing& narrowing_;
  Random& random_;
  std::vector<const Item*> items_;  // By Slot.
  std::vector<Preset> prebuilt_;
  std::vector<bool> wishes_;
};

}  // namespace judge
