#include "points/term.h"

#include <algorithm>

namespace judge {

TermTotal term_total(std::span<const TermScore> scores, std::span<const Category> categories) {
  TermTotal total{.categories = std::vector<std::optional<double>>(categories.size()),
                  .is_dropped = std::vector<bool>(scores.size())};
  double earned = 0;
  double weights = 0;
  for (std::size_t category = 0; category < categories.size(); ++category) {
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (scores[i].category == category && scores[i].share) own.push_back(i);
    }
    if (own.empty()) continue;
    std::ranges::stable_sort(own, {}, [&](std::size_t i) { return *scores[i].share; });
    const std::size_t dropped = std::min(categories[category].drop_lowest, own.size() - 1);
    double sum = 0;
    for (std::size_t place = 0; place < own.size(); ++place) {
      total.is_dropped[own[place]] = place < dropped;
      sum += place < dropped ? 0 : *scores[own[place]].share;
    }
    total.categories[category] = sum / static_cast<double>(own.size() - dropped);
    earned += *total.categories[category] * categories[category].weight;
    weights += categories[category].weight;
  }
  if (weights > 0) total.share = earned / weights;
  return total;
}

}  // namespace judge
