#include "points/ranking.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace judge {
namespace {

bool solves(const ContestAttempt& attempt) { return attempt.score >= 1; }

RankedCell cell_for(std::span<const ContestAttempt> attempts, const PointsPolicy& policy, bool is_icpc) {
  RankedCell cell;
  std::vector<ContestAttempt> judged;
  for (const ContestAttempt& attempt : attempts) {
    if (is_icpc && attempt.score && !solves(attempt) && !attempt.is_penalised) continue;
    ++(attempt.score ? cell.judged : cell.pending);
    if (attempt.score) judged.push_back(attempt);
    if (is_icpc && solves(attempt)) break;
  }
  // points_for takes the first of those that tie. For the best score, that is to be the earliest.
  const Counts counts = is_icpc ? Counts::best : policy.counts;
  if (counts == Counts::latest) std::ranges::reverse(judged);
  std::vector<ScoredAttempt> scored;
  scored.reserve(judged.size());
  for (const ContestAttempt& attempt : judged) scored.push_back({is_icpc && !solves(attempt) ? 0 : attempt.score});
  const Points points = points_for(scored, {is_icpc ? 1 : policy.most, counts}, {});
  cell.points = points.total.value_or(0);
  if (cell.points > 0) cell.counted = judged[*points.counted];
  cell.is_solved = cell.counted && solves(*cell.counted);
  return cell;
}

// Nobody is first while an earlier attempt is pending.
void mark_first_solve(std::span<const Entrant> entrants, std::size_t problem, std::vector<RankedRow>& rows) {
  const ContestAttempt* first = nullptr;
  RankedCell* its_cell = nullptr;
  for (RankedRow& row : rows) {
    for (const ContestAttempt& attempt : entrants[row.entrant].attempts[problem]) {
      if (attempt.score && !solves(attempt)) continue;
      if (first != nullptr && std::pair(first->at, first->id) < std::pair(attempt.at, attempt.id)) continue;
      first = &attempt;
      its_cell = &row.cells[problem];
    }
  }
  if (first != nullptr) its_cell->is_first = solves(*first) && its_cell->is_solved;
}

}  // namespace

std::vector<RankedRow> rank_entrants(std::span<const Entrant> entrants, std::span<const PointsPolicy> problems,
                                     const ScoreboardRules& rules) {
  const bool is_icpc = rules.style == ScoreboardRules::Style::icpc;
  std::vector<RankedRow> rows;
  for (const Entrant& entrant : entrants) {
    RankedRow row{.entrant = rows.size()};
    for (std::size_t i = 0; i < problems.size(); ++i) {
      const RankedCell& cell = row.cells.emplace_back(cell_for(entrant.attempts[i], problems[i], is_icpc));
      if (!cell.counted) continue;
      row.points += cell.points;
      row.solved += cell.is_solved ? 1 : 0;
      row.last = std::max(row.last, cell.time());
      if (is_icpc) row.total_time += cell.time() + rules.penalty * static_cast<std::int64_t>(cell.judged - 1);
    }
    rows.push_back(std::move(row));
  }
  for (std::size_t i = 0; i < problems.size(); ++i) mark_first_solve(entrants, i, rows);

  const auto merit = [](const RankedRow& row) {
    return std::tuple(-std::round(row.points * 1e6), row.total_time, row.last);
  };
  std::ranges::stable_sort(rows, {}, [&](const RankedRow& row) {
    return std::pair(merit(row), std::string_view(entrants[row.entrant].name));
  });
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].rank = i > 0 && merit(rows[i]) == merit(rows[i - 1]) ? rows[i - 1].rank : i + 1;
  return rows;
}

}  // namespace judge
