#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace judge {

enum class Counts { latest, best };

// One line of "how the points add up".
struct PointsStep {
  std::string what;
  double amount = 0;
};

struct ScoredAttempt {
  std::optional<double> score;  // From 0 to 1. Nothing while it waits, or has a JE.
  double share_kept = 1;        // After lateness.
  bool is_too_late = false;
  std::vector<PointsStep> parts;  // Shares that add up to the score, if they are known.
  std::int64_t slip_days = 0;     // That it spends. Of two that are as good, the one that spends fewer is the best.
};

struct PointsPolicy {
  double most = 0;
  Counts counts = Counts::latest;
};

// What the staff have decided for one student on one problem.
struct PointsDecisions {
  std::optional<double> replacement;  // In place of the judge's points. No lateness is taken from it.
  double added = 0;
  std::optional<double> share_kept;  // In place of each attempt's own.
};

struct Points {
  std::optional<std::size_t> counted;  // A place among the attempts.
  std::optional<double> total;         // Not rounded. Nothing while the attempt that counts has no score.
  bool may_rise = false;               // An attempt that has no score yet could earn more.
  std::vector<PointsStep> steps;       // They add up to the total.
};

// Every page and file takes a student's points on a problem from here. `attempts` are newest first, and the newest
// wins a tie.
Points points_for(std::span<const ScoredAttempt> attempts, const PointsPolicy& policy,
                  const PointsDecisions& decisions);

}  // namespace judge
