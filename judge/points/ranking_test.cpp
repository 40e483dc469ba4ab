#include <gmock/gmock.h>

#include "points/ranking.h"

namespace judge {
namespace {

using std::chrono::seconds;
using testing::ElementsAre;

ContestAttempt at(int second, std::optional<double> score, bool is_penalised = true) {
  return {second, seconds(second), score, is_penalised};
}

const std::vector<PointsPolicy> two_problems{{40, Counts::best}, {60, Counts::best}};

TEST(Ranking, OnlyRejectionsBeforeASolveCost) {
  const std::vector<Entrant> teams{
      {"a", {{at(5, 0.5), at(9, 0, false), at(119, 1), at(200, 0), at(300, 1)}, {at(7, 0), at(8, std::nullopt)}}}};
  const RankedRow row = rank_entrants(teams, two_problems, {}).front();
  EXPECT_EQ(row.solved, 1U);
  EXPECT_EQ(row.total_time.count(), 21);
  EXPECT_EQ(row.cells[0].judged, 2U);
  EXPECT_EQ(row.cells[1].judged, 1U);
  EXPECT_EQ(row.cells[1].pending, 1U);
}

TEST(Ranking, TheLastSolveBreaksATieAndThoseStillTiedShareARank) {
  const std::vector<Entrant> teams{{"none", {{}, {}}},
                                   {"late", {{at(60, 1)}, {at(300, 1)}}},
                                   {"b", {{at(120, 1)}, {at(240, 1)}}},
                                   {"a", {{at(179, 1)}, {at(299, 1)}}}};
  std::vector<std::string> order;
  for (const RankedRow& row : rank_entrants(teams, two_problems, {}))
    order.push_back(std::to_string(row.rank) + teams[row.entrant].name + (row.cells[1].is_first ? "!" : ""));
  EXPECT_THAT(order, ElementsAre("1a", "1b!", "3late", "4none"));
}

TEST(Ranking, NobodyIsFirstWhileAnEarlierAttemptIsPending) {
  const std::vector<Entrant> teams{{"a", {{at(9, 1)}, {}}}, {"b", {{at(5, std::nullopt)}, {}}}};
  for (const RankedRow& row : rank_entrants(teams, two_problems, {})) EXPECT_FALSE(row.cells[0].is_first);
}

TEST(Ranking, PointsGoByTheAttemptThatCounts) {
  const std::vector<Entrant> teams{
      {"a", {{at(60, 1), at(120, 1)}, {at(180, 0.5), at(240, 0.25), at(300, std::nullopt)}}}};
  const ScoreboardRules rules{ScoreboardRules::Style::points};
  const RankedRow best = rank_entrants(teams, two_problems, rules).front();
  EXPECT_EQ(best.points, 70);
  EXPECT_EQ(best.last.count(), 3);
  EXPECT_EQ(rank_entrants(teams, std::vector<PointsPolicy>{{40}, {60}}, rules).front().points, 55);
}

}  // namespace
}  // namespace judge
