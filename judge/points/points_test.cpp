#include "points/points.h"

#include <random>

#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Points, AgreeWithTryingEveryAttemptAndWithTheirOwnSteps) {
  std::mt19937 random(1);
  const auto quarters = [&] { return static_cast<double>(random() % 5) / 4; };
  const auto perhaps = [&](double value) { return random() % 4 == 0 ? std::optional(value) : std::nullopt; };
  for (int round = 0; round < 3000; ++round) {
    std::vector<ScoredAttempt> attempts(1 + random() % 4);
    for (ScoredAttempt& attempt : attempts)
      attempt = {perhaps(0) ? std::nullopt : std::optional(quarters()), quarters()};
    const PointsDecisions decisions{perhaps(7), perhaps(quarters() * 20 - 10).value_or(0), perhaps(0.5)};
    const Counts counts = round % 2 == 0 ? Counts::best : Counts::latest;
    const auto naive = [&](std::optional<double> for_no_score) {
      std::optional<double> best;
      for (const ScoredAttempt& attempt : std::span(attempts).first(counts == Counts::best ? attempts.size() : 1)) {
        if (const std::optional<double> score = attempt.score ? attempt.score : for_no_score)
          best = std::max(best.value_or(0), 40 * *score * decisions.share_kept.value_or(attempt.share_kept));
      }
      return decisions.replacement ? decisions.replacement : best;
    };
    const Points points = points_for(attempts, {40, counts}, decisions);
    ASSERT_EQ(points.total.has_value(), naive({}).has_value()) << round;
    if (!points.total) continue;
    EXPECT_EQ(points.total, std::max(0.0, *naive({}) + decisions.added)) << round;
    EXPECT_EQ(points.may_rise, naive(1) > naive({})) << round;
    double sum = 0;
    for (const PointsStep& step : points.steps) sum += step.amount;
    EXPECT_EQ(sum, points.total) << round;
  }
}

}  // namespace
}  // namespace judge
