#include "points/term.h"

#include <random>

#include "testing/workspace.h"

namespace judge {
namespace {

// Of every way to drop scores, the one that leaves the most.
std::optional<double> best_mean(const std::vector<double>& shares, std::size_t drops) {
  std::optional<double> best;
  for (unsigned kept = 1; kept < 1U << shares.size(); ++kept) {
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) sum += (kept >> i & 1U) != 0 ? shares[i] : 0;
    if (static_cast<std::size_t>(std::popcount(kept)) + drops >= shares.size())
      best = std::max(best.value_or(0), sum / std::popcount(kept));
  }
  return best;
}

TEST(TermTotal, AgreesWithTryingEveryWayToDropScores) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::vector<Category> categories{{"a", 60, random() % 3}, {"b", 40, random() % 2}};
    std::vector<TermScore> scores(random() % 7);
    std::array<std::vector<double>, 2> shares;
    for (TermScore& score : scores) {
      score.category = random() % 2;
      if (random() % 5 != 0)
        score.share = shares.at(score.category).emplace_back(static_cast<double>(random() % 5) / 4);
    }
    const std::optional<double> first = best_mean(shares[0], categories[0].drop_lowest);
    const std::optional<double> second = best_mean(shares[1], categories[1].drop_lowest);
    const double expected = first && second ? 0.6 * *first + 0.4 * *second : first.value_or(second.value_or(-1));
    ASSERT_NEAR(term_total(scores, categories).share.value_or(-1), expected, 1e-9) << round;
  }
}

}  // namespace
}  // namespace judge
