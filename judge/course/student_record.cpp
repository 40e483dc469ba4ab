#include "course/student_record.h"

#include "course/rubric.h"
#include "course/store/teams.h"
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
  if (change.kind == Change::Kind::extension && assignment.due && !change.value.empty() &&
      !assignment.online.duration) {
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

void apply_own_points(const Change& change, const Assignment& assignment, HandedIn& handed) {
  const std::size_t problem = problem_named(change.target, assignment);
  if (change.kind != Change::Kind::own_points || problem == assignment.problems.size()) return;
  HandMark& mark = handed.marks.problems[problem];
  mark.points = mark.points.value_or(0) + parse_number<double>(change.value).value_or(0);
}

// Points that were typed on the pages outrank the rubric, and that outranks the marks file.
void apply_rubrics(Database& database, StudentRecord& record, const Assignment& assignment) {
  const auto ask = [&](const std::string& reason, Attention::Kind kind = Attention::Kind::decision) {
    record.work.attention.push_back({.student = record.work.id, .reason = reason, .kind = kind});
  };
  const auto is_tick = [](const auto& entry) { return entry.second.kind == Change::Kind::tick; };
  for (std::size_t i = 0; i < assignment.items.size() && std::ranges::any_of(record.decisions, is_tick); ++i) {
    const MarkedItem& item = assignment.items[i];
    const Rubric rubric(database, assignment.id, item);
    const Rubric::Ticks ticks = rubric.ticks_in(record.decisions);
    for (const std::string& target : ticks.lost)
      ask(fmt::format(R"(the rubric of {} no longer has "{}"; mark them again)", item.name,
                      target.substr(target.find(':', item.name.size()) + 1)));
    if (ticks.targets.empty() && (!ticks.is_finished || rubric.entries.empty())) continue;
    HandMark& mark = record.work.marks.items[i];
    const auto typed = record.decisions.find({Change::Kind::mark, item.name});
    const bool is_typed = typed != record.decisions.end() && !typed->second.value.empty();
    if (!is_typed && (!ticks.targets.empty() || !mark.points)) mark.points = rubric.points_for(ticks);
    if (!is_typed && !ticks.lost.empty()) mark.points.reset();
    if (!is_typed && !ticks.is_finished)
      ask(fmt::format("{} has ticks, but nobody has finished marking it", item.name), Attention::Kind::unmarked);
    mark.comment = trim(rubric.comment_for(ticks) + "\n" + mark.comment);
    if (record.is_for_replaced_code({.value = "ticked", .seen_submission = ticks.seen_submission}, assignment))
      ask(fmt::format("{} was marked on code that they have since replaced; mark them again", item.name));
  }
}

// Their time ends at their deadline at the latest. An extension that is given once they have started is its new end.
void apply_own_time(StudentRecord& record, const HandedIn& handed, const Assignment& assignment) {
  const auto standing = [&](Change::Kind kind) {
    const auto found = record.decisions.find({kind, ""});
    return found == record.decisions.end() ? nullptr : &found->second;
  };
  const Change* start = standing(Change::Kind::start);
  const Change* extension = standing(Change::Kind::extension);
  record.duration = std::chrono::ceil<std::chrono::seconds>(scaled(*assignment.online.duration, handed.time_factor));
  record.has_started = start != nullptr;
  if (extension != nullptr && !extension->value.empty()) record.work.due = parse_timestamp(extension->value);
  if (start == nullptr || (extension != nullptr && extension->id > start->id)) return;
  const Moment end{start->made.utc + record.duration, start->made.offset};
  if (!record.work.due || record.calendar(assignment).time_left(end) > 0s) record.work.due = end.timestamp();
}

void leave_out_marks(StudentRecord& record, HandedIn& handed) {
  std::erase_if(record.decisions, [](const auto& entry) {
    return entry.second.kind != Change::Kind::extension && entry.second.kind != Change::Kind::start;
  });
  handed.marks = record.marks_in_file = {};
  std::erase_if(handed.adjustments,
                [](const Decision* decision) { return !decision->days_late || !decision->comment.empty(); });
}

ScoredAttempt scored(const StoredSubmission& attempt, const StudentRecord& record, const Assignment& assignment) {
  const Lateness lateness = record.calendar(assignment).lateness(attempt.arrived);
  return {attempt.score, lateness.share_kept, lateness.too_late, {}, lateness.slip_days};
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

void ask_about_marks_set_aside(Database& database, StudentRecord& record, const Assignment& assignment) {
  const std::vector<Change> marks = marks_set_aside(database, record.team(), assignment.id);
  if (marks.empty()) return;
  std::set<std::string> numbers;
  for (const Change& mark : marks) {
    if (mark.kind == Change::Kind::points || (mark.kind == Change::Kind::mark && !mark.value.empty()))
      numbers.insert(fmt::format(", such as {} for {}", mark.value, mark.target));
  }
  record.work.attention.push_back(
      {.student = record.work.id,
       .reason = fmt::format("marks from before their team had these members are set aside{}; mark the team again",
                             fmt::join(numbers, "")),
       .kind = Attention::Kind::decision});
}

// While results are held, slip days go by the newest attempt, since going by the best would reveal which attempt scored
// best.
void choose_attempt(StudentRecord& record, const Assignment& assignment, std::size_t index,
                    const StoredSubmissions& attempts, bool are_results_held) {
  ProblemRecord& problem = record.problems[index];
  std::vector<ScoredAttempt> all;
  for (const StoredSubmission& attempt : attempts) {
    if (attempt.score) problem.versions.insert(attempt.version);
    all.push_back(scored(attempt, record, assignment));
  }
  const Points points = points_for(all, {assignment.problems[index].points, assignment.online.counts},
                                   decided_lateness(record, assignment, index));
  problem.first = attempts.back().id;
  problem.newest = attempts.front().id;
  problem.used = std::ranges::count_if(attempts, &StoredSubmission::uses_up_one);
  problem.counted = attempts[*points.counted];
  problem.may_rise = points.may_rise;
  problem.has_later_too_late = all.front().is_too_late && !all[*points.counted].is_too_late;
  if (!record.work.has_days_for(index))
    record.slip_days_spent = std::max(record.slip_days_spent, all[are_results_held ? 0 : *points.counted].slip_days);
}

StudentRecord record_with_team(Database& database, const ClassList& list, ListedStudent& member) {
  StudentRecord record{.person = member.person,
                       .problems = std::vector<ProblemRecord>(list.assignment.problems.size()),
                       .teammates = list.teammates(database, member.person)};
  std::vector<PersonId> mates;
  for (const Person& mate : record.teammates) {
    member.handed.join(list.member(database, mate).handed, list.assignment);
    mates.push_back(mate.id);
  }
  if (!mates.empty() && member.handed.group.empty()) member.handed.group = std::to_string(*record.team().begin());
  record.decisions = standing_changes(database, member.person.id, list.id, mates);
  record.marks_in_file = member.handed.marks;
  return record;
}

}  // namespace

Withheld Withheld::of(Database& database, const Assignment& assignment) {
  if (!assignment.online.holds_marks || published_at(database, assignment.id)) return {};
  return {true, assignment.online.holds_results};
}

std::set<PersonId> StudentRecord::team() const {
  std::set<PersonId> ids{person.id};
  for (const Person& mate : teammates) ids.insert(mate.id);
  return ids;
}

StoredSubmissions StudentRecord::attempts(Database& database, const Assignment& assignment, std::size_t problem) const {
  const std::string& id = assignment.problems[problem].problem.id;
  return assignment.teams ? work_of_team(database, team(), assignment.id, id).attempts
                          : submissions_of(database, person.id, assignment.id, id, StoredSubmission::Kind::graded);
}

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

StudentRecord record_of(Database& database, const ClassList& list, ListedStudent member, const Scores& scores,
                        Withheld hidden) {
  const Assignment& assignment = list.assignment;
  StudentRecord record = record_with_team(database, list, member);
  if (hidden.marks) leave_out_marks(record, member.handed);
  for (const auto& [key, change] : record.decisions) apply_change(change, assignment, member.handed, record.problems);
  for (const auto& [key, change] : record.decisions) apply_own_points(change, assignment, member.handed);
  record.work = select_work(member.handed, assignment, {});
  record.work.attention.clear();  // It could only be about work on the roster's platform.
  record.work.has_left = list.roster() != nullptr && record.work.entry == nullptr;
  std::vector<std::optional<CountedWork>>().swap(record.work.problems);
  if (assignment.online.duration && !member.person.is_staff()) apply_own_time(record, member.handed, assignment);

  const bool are_results_held = Withheld::of(database, assignment).results;
  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    StoredSubmissions attempts = record.attempts(database, assignment, i);
    const std::string& problem = assignment.problems[i].problem.id;
    if (assignment.teams && work_of_team(database, record.team(), list.id, problem).has_other_teams)
      member.doubts.push_back(
          {i,
           fmt::format(
               "the latest work on {} by one of their team was handed in with another team, and does not count here; "
               "have them hand in again, or give the points by hand",
               problem)});
    for (StoredSubmission& attempt : attempts) {
      if (scores.contains(attempt.id)) attempt.score = scores.at(attempt.id);
      if (hidden.results) attempt.withhold_result();
    }
    if (!attempts.empty()) choose_attempt(record, assignment, i, attempts, are_results_held);
  }
  apply_rubrics(database, record, assignment);
  ask_about_marks_set_aside(database, record, assignment);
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
