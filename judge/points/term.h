#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace judge {

struct Category {
  std::string name;
  double weight = 1;
  std::size_t drop_lowest = 0;

  friend bool operator==(const Category&, const Category&) = default;
};

// One student on one assignment.
struct TermScore {
  std::size_t category = 0;
  std::optional<double> share;  // Of its points. Nothing if it does not count yet.
};

struct TermTotal {
  std::optional<double> share;                    // Nothing if no assignment counts yet.
  std::vector<std::optional<double>> categories;  // The share in each.
  std::vector<bool> is_dropped;                   // For each score.
};

// In a category each score counts equally, and one is always kept. Categories with no score yet have no weight.
TermTotal term_total(std::span<const TermScore> scores, std::span<const Category> categories);

}  // namespace judge
