#include <set>

#include "judging/free_points.h"
#include "verify/verify.h"

namespace judge {
namespace {

void verify_groups(const Problem& problem, TestSet& tests, Verification& verification) {
  std::set<std::size_t> grouped;
  for (const std::vector<std::size_t>& members : tests.members()) grouped.insert(members.begin(), members.end());
  for (std::size_t number = 0; number < problem.scoring.groups.size(); ++number) {
    const PointGroup& group = problem.scoring.groups[number];
    for (const std::size_t i : group.bounds && !group.globs.empty() ? picked_tests(problem.id, tests.all, group.globs)
                                                                    : std::vector<std::size_t>{}) {
      if (!tests.all[i].is_sample() && !has(tests.members()[number], i))
        verification.fail(
            "points", tests.all[i].input,
            fmt::format(R"(the group "{}" names it, but it is outside that group's bounds; mend or rename it)",
                        group.name));
    }
  }
  for (std::size_t i = 0; i < tests.all.size(); ++i) {
    const Test& test = tests.all[i];
    if (test.is_sample() || grouped.contains(i)) continue;
    verification.warn("points", test.input.empty() ? problem.folder / "judge.yaml" : test.input,
                      fmt::format("{} is in no group, so it earns nothing; widen a group to hold it", test.name));
  }
}

}  // namespace

void verify_points(PreparedProblem& prepared, Verification& verification) {
  const Problem& problem = prepared.problem;
  if (problem.scoring.is_weighted() && problem.unit_tests.empty()) verify_groups(problem, prepared.tests, verification);
  for (const UnitSuite& suite : problem.scoring.is_weighted() ? problem.unit_tests : std::vector<UnitSuite>{})
    verify_groups(problem, prepared.suite_for(*problem.submissions.languages.named(suite.language))->tests(),
                  verification);
  if (const std::optional<Diagnostic> warning = free_points(prepared, Scoring::tests))
    verification.list.findings.push_back(
        {Finding::Severity::warning, "points", *warning, !problem.scoring.is_weighted()});
}

}  // namespace judge
