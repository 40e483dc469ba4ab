#include "judging/test_order.h"

#include <atomic>

namespace judge {

std::size_t run_until_failure(Pool& pool, const std::vector<std::size_t>& tests, const TestResults& results) {
  std::atomic<std::size_t> count = tests.size();
  pool.for_each(tests.size(), [&](std::size_t i) {
    if (i >= count || results.of(tests[i]).verdict == Verdict::AC) return;
    for (std::size_t known = count; i < known && !count.compare_exchange_weak(known, i + 1);) continue;
  });
  return count;
}

void run_for_points(const Problem& problem, TestSet& tests, const TestResults& results) {
  const std::vector<PointGroup>& groups = problem.scoring.groups;
  std::vector<std::vector<std::size_t>> groups_of(tests.all.size());
  std::vector<std::vector<std::size_t>> lost_with(groups.size());  // When a test of this group fails.
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::size_t test : tests.members()[group]) groups_of[test].push_back(group);
    if (groups[group].scoring == Scoring::all_or_nothing) lost_with[group].push_back(group);
    for (const std::size_t needed : groups_needed_by(group, groups)) lost_with[needed].push_back(group);
  }
  std::vector<std::size_t> certain;
  for (std::size_t test = 0; test < tests.all.size(); ++test) {
    const auto is_never_lost = [&](std::size_t group) {
      return groups[group].scoring != Scoring::all_or_nothing && groups[group].needs.empty();
    };
    if (tests.all[test].settings.full_feedback || !tests.all[test].unit.empty() ||
        std::ranges::any_of(groups_of[test], is_never_lost))
      certain.push_back(test);
  }
  results.will_need(certain);

  std::set<std::size_t> lost;
  bool has_failed = false;
  for (std::size_t test = 0; test < tests.all.size(); ++test) {
    const bool matters = !has_failed || std::ranges::binary_search(certain, test) ||
                         std::ranges::any_of(groups_of[test], [&](std::size_t group) { return !lost.contains(group); });
    if (!matters || results.of(test).verdict == Verdict::AC) continue;
    has_failed = true;
    for (const std::size_t group : groups_of[test]) lost.insert(lost_with[group].begin(), lost_with[group].end());
  }
}

}  // namespace judge
