#include "course/student_record.h"

#include "course/store/changes.h"

namespace judge {
namespace {

// A change to an item or problem that the assignment no longer has is passed over.
void apply_change(const Change& change, const Assignment& assignment, HandedIn& handed,
                  std::vector<ProblemRecord>& problems) {
  const Strings ids = assignment.problem_ids();
  const auto problem = static_cast<std::size_t>(std::ranges::find(ids, change.target) - ids.begin());
  const auto item = static_cast<std::size_t>(std::ranges::find(assignment.items, change.target, &MarkedItem::name) -
                                             assignment.items.begin());
  const std::optional<double> number = parse_number<double>(change.value);
  if (change.kind == Change::Kind::extension && assignment.due) {
    const Timestamp due = parse_timestamp(change.value);
    handed.extension =
        is_before_the_deadline(due, assignment) ? *assignment.due : due;  // The class's may have moved since.
  }
  if (change.kind == Change::Kind::points && problem < ids.size())
    std::tie(problems[problem].points, problems[problem].points_given) = std::pair(number, change.made);
  if (change.kind != Change::Kind::mark) return;
  if (problem < ids.size()) handed.marks.problems[problem] = {number, change.comment};
  if (item < assignment.items.size()) handed.marks.items[item] = {number, change.comment};
}

// `attempts` has the latest first, and so does a tie go. One that has no score yet might earn everything, so if it
// could be the best, there is no grade until it has one.
const StoredSubmission& counted_among(const StoredSubmissions& attempts, const Calendar& calendar,
                                      OnlineRules::Counts counts, bool is_lateness_set) {
  const auto rank = [&](const StoredSubmission& attempt) {
    const Lateness lateness = calendar.lateness(attempt.arrived);
    if (counts == OnlineRules::Counts::latest) return std::tuple(0.0, false, !lateness.too_late);
    const double share = attempt.score.value_or(1) * (is_lateness_set ? 1 : lateness.share_kept);
    return std::tuple(std::round(share * 1e9), attempt.score.has_value(), !lateness.too_late);
  };
  return *std::ranges::max_element(attempts, {}, rank);
}

void add_doubts(StudentRecord& record, const Member& member, const Assignment& assignment) {
  for (const Member::Doubt& doubt : member.doubts) {
    const bool is_settled = record.problems[doubt.problem].points || record.work.has_points_for(doubt.problem);
    if (!is_settled) record.work.attention.push_back({"", record.work.id, doubt.reason});
  }
  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    if (!record.problems[i].has_work_after_points()) continue;
    record.work.attention.push_back(
        {"", record.work.id,
         fmt::format("they handed in {} after its points were given by hand; save those again, or empty them",
                     assignment.problems[i].problem.id)});
  }
}

}  // namespace

StudentRecord record_of(Database& database, const ClassList& list, Member member, const Scores& scores) {
  const Assignment& assignment = list.assignment;
  StudentRecord record{.person = member.person, .problems = std::vector<ProblemRecord>(assignment.problems.size())};
  std::map<std::pair<Change::Kind, std::string>, Change> standing;
  for (const Change& change : changes_for(database, member.person.id, list.id))
    standing[{change.kind, change.target}] = change;
  for (const auto& [key, change] : standing) {
    if (!change.value.empty() || !change.comment.empty())
      apply_change(change, assignment, member.handed, record.problems);
  }
  record.work = select_work(member.handed, assignment, {});
  record.work.attention.clear();  // It could only be about work on the roster's platform.
  std::vector<std::optional<CountedWork>>().swap(record.work.problems);

  const Calendar calendar(assignment, record.work.due);
  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    StoredSubmissions attempts = submissions_of(database, member.person.id, list.id, assignment.problems[i].problem.id,
                                                StoredSubmission::Kind::graded);
    if (attempts.empty()) continue;
    ProblemRecord& problem = record.problems[i];
    for (StoredSubmission& attempt : attempts) {
      if (scores.contains(attempt.id)) attempt.score = scores.at(attempt.id);
      if (attempt.score) problem.versions.insert(attempt.version);
    }
    problem.last_arrived = attempts.front().arrived;
    problem.used = std::ranges::count_if(attempts, &StoredSubmission::uses_up_one);
    problem.counted = counted_among(attempts, calendar, assignment.online.counts, record.work.has_days_for(i));
    problem.has_later_too_late =
        calendar.lateness(attempts.front().arrived).too_late && !calendar.lateness(problem.counted->arrived).too_late;
  }
  add_doubts(record, member, assignment);
  return record;
}

}  // namespace judge
