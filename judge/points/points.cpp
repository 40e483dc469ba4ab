#include "points/points.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace judge {
namespace {

double share_kept_of(const ScoredAttempt& attempt, const PointsDecisions& decisions) {
  return decisions.share_kept.value_or(attempt.share_kept);
}

// Rounded, so that two ways to one share tie. An attempt with no score might earn everything.
double best_share_of(const ScoredAttempt& attempt, const PointsDecisions& decisions) {
  return std::round(attempt.score.value_or(1) * share_kept_of(attempt, decisions) * 1e9);
}

void choose_attempt(std::span<const ScoredAttempt> attempts, Counts counts, const PointsDecisions& decisions,
                    Points& points) {
  const auto rank = [&](const ScoredAttempt& attempt) {
    if (counts == Counts::latest) return std::tuple(false, 0.0, !attempt.is_too_late, std::int64_t{0});
    return std::tuple(attempt.score.has_value(), best_share_of(attempt, decisions), !attempt.is_too_late,
                      -attempt.slip_days);
  };
  const auto counted = std::ranges::max_element(attempts, {}, rank);
  if (counted == attempts.end()) return;
  points.counted = static_cast<std::size_t>(counted - attempts.begin());
  const auto could_beat_it = [&](const ScoredAttempt& other) {
    return best_share_of(other, decisions) > best_share_of(*counted, decisions);
  };
  points.may_rise = counts == Counts::best && !decisions.replacement && std::ranges::any_of(attempts, could_beat_it);
}

}  // namespace

Points points_for(std::span<const ScoredAttempt> attempts, const PointsPolicy& policy,
                  const PointsDecisions& decisions) {
  Points points;
  choose_attempt(attempts, policy.counts, decisions, points);
  double sum = decisions.replacement.value_or(0);
  if (decisions.replacement) {
    points.steps.push_back({"Given by your teacher", sum});
  } else if (points.counted) {
    const ScoredAttempt& attempt = attempts[*points.counted];
    if (!attempt.score) return points;
    const double earned = *attempt.score * policy.most;
    sum = earned * share_kept_of(attempt, decisions);
    for (const PointsStep& part : attempt.parts) points.steps.push_back({part.what, part.amount * policy.most});
    if (attempt.parts.empty()) points.steps.push_back({"The program earns", earned});
    if (share_kept_of(attempt, decisions) < 1) points.steps.push_back({"Late", sum - earned});
  }
  points.total = std::max(0.0, sum + decisions.added);
  if (decisions.added != 0)
    points.steps.push_back(
        {decisions.added > 0 ? "Added by your teacher" : "Taken by your teacher", *points.total - sum});
  return points;
}

}  // namespace judge
