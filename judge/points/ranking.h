#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "points/points.h"

namespace judge {

struct ScoreboardRules {
  enum class Style { icpc, points };

  Style style = Style::icpc;
  std::chrono::minutes penalty{20};  // For each rejection before a solve.
  std::chrono::seconds freeze{};     // Before the end.
  bool is_anonymous = false;
};

struct ContestAttempt {
  std::int64_t id = 0;          // Of two in one second, the lower came first.
  std::chrono::seconds at{};    // From the start.
  std::optional<double> score;  // From 0 to 1. Nothing while it is pending.
  bool is_penalised = true;     // If it is rejected.
};

struct Entrant {
  std::string name;
  std::vector<std::vector<ContestAttempt>> attempts;  // For each problem, the earliest first.
};

struct RankedCell {
  std::size_t judged = 0;  // Under `icpc`, the solve and the penalised rejections before it.
  std::size_t pending = 0;
  double points = 0;
  std::optional<ContestAttempt> counted;  // The attempt that earned them.
  bool is_solved = false;
  bool is_first = false;  // To solve this problem.

  [[nodiscard]] std::chrono::minutes time() const { return std::chrono::floor<std::chrono::minutes>(counted->at); }
};

struct RankedRow {
  std::size_t entrant = 0;
  std::size_t rank = 0;  // From 1. Those who tie share one.
  std::size_t solved = 0;
  double points = 0;
  std::chrono::minutes total_time{};  // With the penalties.
  std::chrono::minutes last{};        // When they last gained.
  std::vector<RankedCell> cells;
};

// The best first. `problems` holds each problem's worth, which `icpc` does not rank by.
std::vector<RankedRow> rank_entrants(std::span<const Entrant> entrants, std::span<const PointsPolicy> problems,
                                     const ScoreboardRules& rules);

}  // namespace judge
