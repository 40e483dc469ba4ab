#include "judging/scoring.h"

#include <numeric>

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr double score_tolerance = 1e-6;

struct GroupScore {
  Verdict verdict = Verdict::AC;
  double points = 0;
};

double aggregate(Group::Aggregation how, const std::vector<GroupScore>& marks) {
  if (marks.empty()) return 0;
  if (how == Group::Aggregation::min) return std::ranges::min(marks, {}, &GroupScore::points).points;
  if (how == Group::Aggregation::max) return std::ranges::max(marks, {}, &GroupScore::points).points;
  const double sum = std::accumulate(marks.begin(), marks.end(), 0.0,
                                     [](double total, const GroupScore& mark) { return total + mark.points; });
  return how == Group::Aggregation::average ? sum / static_cast<double>(marks.size()) : sum;
}

Verdict first_error(const std::vector<GroupScore>& marks) {
  const auto found = std::ranges::find_if(marks, [](const GroupScore& mark) { return mark.verdict != Verdict::AC; });
  return found == marks.end() ? Verdict::AC : found->verdict;
}

Verdict graded_verdict(const Group& group, const std::vector<GroupScore>& marks) {
  const auto occurs = [&](Verdict verdict) { return std::ranges::count(marks, verdict, &GroupScore::verdict) > 0; };
  if (group.verdict_rule == Group::VerdictRule::always_accept ||
      (has(group.grader_flags, "accept_if_any_accepted") && occurs(Verdict::AC)))
    return Verdict::AC;
  if (group.verdict_rule == Group::VerdictRule::first_error) return first_error(marks);
  for (const Verdict verdict : {Verdict::JE, Verdict::RTE, Verdict::MLE, Verdict::TLE, Verdict::OLE, Verdict::WA}) {
    if (occurs(verdict)) return verdict;
  }
  return Verdict::AC;
}

class Scorer {
 public:
  Scorer(PreparedProblem& prepared, const TestResults& results)
      : prepared_(prepared), problem_(prepared.problem), results_(results) {}

  std::vector<GroupResult> all() {
    score(problem_.data);
    return groups_;
  }

 private:
  GroupScore score(const Group& group) {
    GroupScore mark = problem_.scoring.is_graded() ? graded(group) : shared(group);
    if (!test_failed_to_run_ &&
        (mark.points > group.most + score_tolerance || mark.points < group.least - score_tolerance)) {
      throw Fault("data/{} scored {}, outside its range of {} to {}", group.name, mark.points, group.least, group.most);
    }
    // A graded group hands its score up whatever its verdict, but a rejected whole has none.
    if (problem_.scoring.is_graded() && group.name.empty() && mark.verdict != Verdict::AC) mark.points = 0;
    groups_.push_back(
        {group.name, mark.verdict, mark.points, std::isfinite(group.most) ? std::optional(group.most) : std::nullopt});
    return mark;
  }

  const TestResult& result_of(std::size_t index) {
    const TestResult& test = results_.of(index);
    test_failed_to_run_ |= test.verdict == Verdict::JE;
    return test;
  }

  void run_ahead(const Group& group) const {
    std::vector<std::size_t> tests;
    for (const Group::Member& member : group.members) {
      if (!member.is_group) tests.push_back(member.index);
    }
    results_.will_need(tests);
  }

  GroupScore graded(const Group& group) {
    if (!group.stops_at_rejection) run_ahead(group);
    std::vector<GroupScore> marks;
    for (const Group::Member& member : group.members) {
      if (member.is_group) {
        const Group& inner = group.groups[member.index];
        if (inner.members.empty()) continue;
        const GroupScore mark = score(inner);
        if (inner.name == "sample" && !group.custom_grader && has(group.grader_flags, "ignore_sample")) continue;
        marks.push_back(mark);
      } else {
        marks.push_back(graded_test(group, result_of(member.index)));
      }
      if (group.stops_at_rejection && marks.back().verdict != Verdict::AC) break;
    }
    return group.custom_grader ? ask_grader(group, marks)
                               : GroupScore{graded_verdict(group, marks), aggregate(group.aggregation, marks)};
  }

  static GroupScore graded_test(const Group& group, const TestResult& test) {
    if (test.verdict != Verdict::AC) return {test.verdict, group.reject_score};
    const double share = test.score_multiplier.value_or(1);
    if (share < 0 || share > 1)
      throw Fault("on {}, the output validator gave a score outside the test's range", test.name);
    return {Verdict::AC, test.score.value_or(group.accept_score * share)};
  }

  [[nodiscard]] GroupScore ask_grader(const Group& group, const std::vector<GroupScore>& marks) const {
    std::string lines;
    for (const GroupScore& mark : marks) {
      const Verdict known = mark.verdict == Verdict::MLE || mark.verdict == Verdict::OLE ? Verdict::RTE : mark.verdict;
      lines += fmt::format("{} {}\n", code_of(known), mark.points);
    }
    const ToolRun run = prepared_.run_tool(problem_.scoring.grader, group.grader_flags, lines);
    if (!run.outcome.ending.clean())
      throw Fault("the grader {}: {}", describe(run.outcome.ending), clipped(trim(run.outcome.errors), 400));
    const Strings words = words_of(run.output);
    const std::optional<Verdict> verdict = words.size() == 2 ? verdict_from(words[0]) : std::nullopt;
    const std::optional<double> points = words.size() == 2 ? parse_number<double>(words[1]) : std::nullopt;
    if (!verdict || !points || *verdict == Verdict::JE || !std::isfinite(*points))
      throw Fault(R"(the grader printed "{}", not a verdict and a score)", clipped(trim(run.output), 100));
    return {*verdict, *points};
  }

  GroupScore shared(const Group& group) {
    for (const std::string& name : group.required_groups) {
      const auto required = std::ranges::find(groups_, name, &GroupResult::name);
      if (required == groups_.end())
        throw Fault(R"(data/{} requires "{}", which is not an earlier group)", group.name, name);
      if (required->verdict != Verdict::AC) return {required->verdict, 0};
    }
    run_ahead(group);
    std::vector<GroupScore> marks;
    std::vector<GroupScore> scored;
    const bool divided = group.is_divided();
    for (const Group::Member& member : group.members) {
      if (divided && !member.is_group) {  // It is outside every group, and has only a verdict to give.
        marks.push_back({result_of(member.index).verdict});
        continue;
      }
      marks.push_back(member.is_group ? score(group.groups[member.index])
                                      : shared_test(group, result_of(member.index)));
      scored.push_back(marks.back());
    }
    const Verdict verdict = first_error(marks);
    if (group.aggregation != Group::Aggregation::pass_fail) return {verdict, aggregate(group.aggregation, scored)};
    if (marks.empty() && group.most > 0) throw Fault("data/{} has points to give, but no tests; add some", group.name);
    if (!std::isfinite(group.most)) throw Fault(R"(data/{} is pass-fail but has no "max_score")", group.name);
    return {verdict, verdict == Verdict::AC ? group.most : 0};
  }

  static GroupScore shared_test(const Group& group, const TestResult& test) {
    if (group.name == "sample" || test.verdict == Verdict::JE) return {test.verdict, 0};
    const auto require = [&](bool holds, std::string_view what) {
      if (!holds) throw Fault("on {}, the output validator {}", test.name, what);
    };
    const bool pass_fail = group.aggregation == Group::Aggregation::pass_fail;
    require(!test.score || !test.score_multiplier, "wrote both score.txt and score_multiplier.txt");
    require((!test.score && !test.score_multiplier) || (test.verdict == Verdict::AC && !pass_fail),
            "gave a score to a rejected test or in a pass-fail group");
    if (test.verdict != Verdict::AC || pass_fail) return {test.verdict, 0};
    const double worth = group.aggregation == Group::Aggregation::sum
                             ? group.most / static_cast<double>(group.members.size())
                             : group.most;
    require(test.score || std::isfinite(worth), "wrote no score.txt, which an unbounded group needs");
    const double points = test.score.value_or(worth * test.score_multiplier.value_or(1));
    require(points >= 0 && points <= worth + score_tolerance, "gave a score outside the test's range");
    return {Verdict::AC, points};
  }

  PreparedProblem& prepared_;
  const Problem& problem_;
  const TestResults& results_;
  std::vector<GroupResult> groups_;
  bool test_failed_to_run_ = false;  // The result is then that test's JE, whose message says more than a score's would.
};

}  // namespace

std::vector<GroupResult> score_groups(PreparedProblem& prepared, const TestResults& results) {
  return Scorer(prepared, results).all();
}

std::vector<GroupResult> weigh_groups(const Problem& problem, TestSet& tests,
                                      const std::vector<std::optional<TestResult>>& results) {
  std::vector<GroupResult> groups;
  GroupResult whole{.most = 0};
  for (const PointGroup& group : problem.scoring.groups) {
    std::vector<const TestResult*> members;
    Verdict verdict = Verdict::AC;
    for (const std::size_t index : tests.members()[groups.size()]) {
      const std::optional<TestResult>& result = results[index];
      if (!result) continue;  // The group is lost by another of its tests, or by one that it needs.
      members.push_back(&*result);
      if (verdict == Verdict::AC) verdict = result->verdict;
    }
    groups.push_back({group.name, verdict, members.empty() ? 0 : group.points * share_of(members, group.scoring),
                      group.points, group.label});
  }
  for (std::size_t index = 0; index < groups.size(); ++index) {
    GroupResult& group = groups[index];
    for (const std::size_t needed : groups_needed_by(index, problem.scoring.groups)) {
      if (groups[needed].verdict == Verdict::AC) continue;
      group.points = 0;
      if (group.verdict != Verdict::AC) break;
      group.verdict = groups[needed].verdict;
      group.label += fmt::format("{}lost as it needs {}", group.label.empty() ? "" : ", ",
                                 join(problem.scoring.groups[index].needs, " and "));
    }
    if (whole.verdict == Verdict::AC) whole.verdict = group.verdict;
    whole.points += group.points;
    *whole.most += problem.scoring.groups[index].points;
  }
  groups.push_back(whole);
  return groups;
}

std::optional<double> best_points(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  const auto finite = [](double points) { return std::isfinite(points) ? std::optional(points) : std::nullopt; };
  if (problem.scoring.is_weighted()) {
    return std::accumulate(problem.scoring.groups.begin(), problem.scoring.groups.end(), 0.0,
                           [](double sum, const PointGroup& group) { return sum + group.points; });
  }
  if (!problem.scoring.is_graded()) {
    const auto secret = std::ranges::find(problem.data.groups, "secret", &Group::name);
    return secret == problem.data.groups.end() ? std::nullopt : finite(secret->most);
  }
  if (problem.scoring.lower_is_better)
    return std::isfinite(problem.data.most) ? finite(problem.data.least) : std::nullopt;
  if (std::isfinite(problem.data.most) || problem.scoring.validator_scores) return finite(problem.data.most);
  const TestResult passed;
  return score_groups(prepared, {[&](std::size_t /*test*/) -> const TestResult& { return passed; }}).back().points;
}

double share_of_best(PreparedProblem& prepared, const GroupResult& whole, Role role) {
  const Problem& problem = prepared.problem;
  const std::optional<double> best = best_points(prepared);
  const double worst = problem.scoring.lower_is_better ? problem.data.most : 0;
  if (!best || *best == worst || (problem.scoring.is_graded() && whole.verdict != Verdict::AC))
    return whole.verdict == Verdict::AC ? 1 : 0;
  if (role == Role::submission && !problem.scoring.lower_is_better && whole.points > *best + score_tolerance)
    throw Fault(R"(it scored {}, but the best score is {}; state the "range" in data/testdata.yaml)", whole.points,
                *best);
  return std::clamp((whole.points - worst) / (*best - worst), 0.0, 1.0);
}

}  // namespace judge
