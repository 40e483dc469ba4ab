#include "course/student_record.h"

#include "gradebook/gradebook.h"

namespace judge {
namespace {

std::size_t problem_named(const std::string& target, const Assignment& assignment) {
  const Strings ids = assignment.problem_ids();
  return static_cast<std::size_t>(std::ranges::find(ids, target) - ids.begin());
}

std::size_t item_named(const std::string& target, const Assignment& assignment) {
  return static_cast<std::size_t>(std::ranges::find(assignment.items, target, &MarkedItem::name) -
                                  assignment.items.begin());
}

void apply_change(const Change& change, const Assignment& assignment, HandedIn& handed,
                  std::vector<ProblemRecord>& problems) {
  const std::size_t problem = problem_named(change.target, assignment);
  const std::size_t item = item_named(change.target, assignment);
  const std::optional<double> number = parse_number<double>(change.value);
  if (change.kind == Change::Kind::extension && assignment.due && !change.value.empty()) {
    const Timestamp due = parse_timestamp(change.value);
    handed.extension =
        is_before_the_deadline(due, assignment) ? *assignment.due : due;  // The class's may have moved since.
  }
  if (change.kind == Change::Kind::points && problem < problems.size()) problems[problem].points = number;
  if (change.kind != Change::Kind::mark || (problem == problems.size() && item == assignment.items.size())) return;
  HandMark& mark = problem < problems.size() ? handed.marks.problems[problem] : handed.marks.items[item];
  if (number) mark.points = number;
  if (!change.comment.empty()) mark.comment = change.comment;
}

ScoredAttempt scored(const StoredSubmission& attempt, const StudentRecord& record, const Assignment& assignment) {
  const Lateness lateness = Calendar(assignment, record.work.due).lateness(attempt.arrived);
  return {attempt.score, lateness.share_kept, lateness.too_late};
}

PointsDecisions decided_lateness(const StudentRecord& record, const Assignment& assignment, std::size_t problem) {
  const std::optional<std::int64_t> days = record.work.days_for(problem);
  return {.share_kept = days ? std::optional(lateness_after(*days, assignment).share_kept) : std::nullopt};
}

// Why a mark no longer fits the assignment or the work; empty if it does.
std::string misfit_of(const Change& decision, const StudentRecord& record, const Assignment& assignment) {
  const std::optional<double> number = parse_number<double>(decision.value);
  if (!number || (decision.kind != Change::Kind::mark && decision.kind != Change::Kind::points)) return {};
  const std::size_t problem = problem_named(decision.target, assignment);
  const std::size_t item = item_named(decision.target, assignment);
  if (problem == assignment.problems.size() && item == assignment.items.size())
    return fmt::format(
        R"(they were given {} for "{}", which the assignment no longer has; move that mark, or empty it)",
        decision.value, decision.target);
  const double most =
      problem < assignment.problems.size() ? assignment.problems[problem].points : assignment.items[item].points;
  if (std::abs(*number) > most)
    return fmt::format("their {} for {} is a mark above its maximum, which is now {}; change it", decision.value,
                       decision.target, points_text(most));
  if (!record.is_for_replaced_code(decision, assignment)) return {};
  if (decision.kind == Change::Kind::points)
    return fmt::format("they handed in {} after its points were given by hand; keep those, or empty them",
                       decision.target);
  return fmt::format("{} was marked on code that they have since replaced; keep the mark, or change it",
                     decision.target);
}

void add_doubts(StudentRecord& record, const ListedStudent& member, const Assignment& assignment) {
  const auto ask = [&](const std::string& reason, Attention::Kind kind) {
    record.work.attention.push_back({.student = record.work.id, .reason = reason, .kind = kind});
  };
  for (const ListedStudent::Doubt& doubt : member.doubts) {
    if (!record.problems[doubt.problem].points && !record.work.has_points_for(doubt.problem))
      ask(doubt.reason, Attention::Kind::work);
  }
  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    const ProblemRecord& problem = record.problems[i];
    if (problem.may_rise && !problem.points && !record.work.has_points_for(i))
      ask(fmt::format("another submission to {} has no grade yet, and could earn more",
                      assignment.problems[i].problem.id),
          Attention::Kind::result);
  }
  for (const auto& [key, decision] : record.decisions) {
    if (const std::string misfit = misfit_of(decision, record, assignment); !misfit.empty())
      ask(misfit, Attention::Kind::decision);
  }
}

}  // namespace

bool StudentRecord::is_for_replaced_code(const Change& decision, const Assignment& assignment) const {
  const std::size_t problem = problem_named(decision.target, assignment);
  const auto is_replaced = [&](const ProblemRecord& record) {
    return record.counted && record.first <= decision.seen_submission && record.counted->id > decision.seen_submission;
  };
  if (decision.value.empty()) return false;
  if (problem == problems.size()) return std::ranges::any_of(problems, is_replaced);
  return decision.kind == Change::Kind::points ? problems[problem].newest > decision.seen_submission
                                               : is_replaced(problems[problem]);
}

StudentRecord record_of(Database& database, const ClassList& list, ListedStudent member, const Scores& scores) {
  const Assignment& assignment = list.assignment;
  StudentRecord record{.person = member.person,
                       .problems = std::vector<ProblemRecord>(assignment.problems.size()),
                       .decisions = standing_changes(database, member.person.id, list.id),
                       .marks_in_file = member.handed.marks};
  for (const auto& [key, change] : record.decisions) apply_change(change, assignment, member.handed, record.problems);
  record.work = select_work(member.handed, assignment, {});
  record.work.attention.clear();  // It could only be about work on the roster's platform.
  record.work.has_left = list.roster() != nullptr && record.work.entry == nullptr;
  std::vector<std::optional<CountedWork>>().swap(record.work.problems);

  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    StoredSubmissions attempts = submissions_of(database, member.person.id, list.id, assignment.problems[i].problem.id,
                                                StoredSubmission::Kind::graded);
    if (attempts.empty()) continue;
    ProblemRecord& problem = record.problems[i];
    std::vector<ScoredAttempt> all;
    for (StoredSubmission& attempt : attempts) {
      if (scores.contains(attempt.id)) attempt.score = scores.at(attempt.id);
      if (attempt.score) problem.versions.insert(attempt.version);
      all.push_back(scored(attempt, record, assignment));
    }
    const Points points = points_for(all, {assignment.problems[i].points, assignment.online.counts},
                                     decided_lateness(record, assignment, i));
    problem.first = attempts.back().id;
    problem.newest = attempts.front().id;
    problem.used = std::ranges::count_if(attempts, &StoredSubmission::uses_up_one);
    problem.counted = attempts[*points.counted];
    problem.may_rise = points.may_rise;
    problem.has_later_too_late = all.front().is_too_late && !all[*points.counted].is_too_late;
  }
  add_doubts(record, member, assignment);
  return record;
}

std::optional<double> points_by_itself(const StoredSubmission& attempt, const StudentRecord& record,
                                       const Assignment& assignment, std::size_t problem) {
  return points_for(std::array{scored(attempt, record, assignment)}, {assignment.problems[problem].points},
                    decided_lateness(record, assignment, problem))
      .total;
}

}  // namespace judge
