#include "course/hosted/grade_changes.h"

#include "course/stored_book.h"
#include "gradebook/points.h"

namespace judge {
namespace {

double sum_of(const std::vector<std::optional<double>>& points) {
  double sum = 0;
  for (const std::optional<double>& part : points) sum += part.value_or(0);
  return *rounded(sum);
}

Result judged_again(Engine& engine, Database& database, AssignmentVersion& version, SubmissionId id,
                    std::size_t problem) {
  Result result = judge_error(version.assignment.problems[problem].problem.id, "");
  try {
    const Submission submission{&version.grader.prepared(problem),
                                stored_source(database, version.list, version.grader, id, problem)};
    engine.pool.run([&] { result = version.grader.judge({submission}).front(); }, {.takes_one_thread = true});
  } catch (const InputError& error) {
    result.message = error.what();
  }
  return result;
}

// As in a regrade, a JE leaves the old result standing.
std::optional<double> points_after_regrade(ServedCourses& served, AssignmentVersion& version, ListedStudent member) {
  Database& database = served.database();
  const std::shared_ptr<const StudentStanding> standing = version.standing(database, member);
  std::map<SubmissionId, Result> results;
  Scores scores;
  for (std::size_t i = 0; i < version.problems.size(); ++i) {
    for (const StoredSubmission& attempt : standing->record.attempts(database, version.assignment, i)) {
      const bool may_count =
          version.assignment.online.counts == Counts::best || attempt.id == standing->record.problems[i].counted->id;
      if (!may_count || !attempt.score || version.problems[i].is_current(attempt.version)) continue;
      if (!served.runs_submissions) return std::nullopt;
      const Result result = judged_again(served.engine, database, version, attempt.id, i);
      if (result.verdict != Verdict::JE) scores[attempt.id] = results.emplace(attempt.id, result).first->second.score;
    }
  }
  member.handed.slip_days = standing->record.work.slip_days;
  const StudentRecord record = record_of(database, version.list, member, scores);
  Gradebook book = version.book(database, {&record, 1}, AssignmentVersion::Sources::left_out);
  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    const std::optional<StoredSubmission>& counted = record.problems[i].counted;
    if (counted && results.contains(counted->id)) book.students.front().marks[i].result = results.at(counted->id);
  }
  give_points(book);
  return sum_of(book.students.front().points());
}

std::unique_ptr<AssignmentVersion> version_of(ServedCourses& served, const Draft& draft) {
  std::vector<std::shared_ptr<const Package>> snapshots;
  const auto tidy = [&](std::string message) {
    for (const auto& package : snapshots)
      message = replace_all(message, package->path.parent_path().native() + "/", "");
    return message;
  };
  try {
    Assignment assignment = Assignment::load(
        draft.file(), defaults_of_course(draft.course.file()),
        [&](const fs::path& live) { return snapshots.emplace_back(served.packages.snapshot(live))->path; });
    const auto problems = std::make_shared<ServedProblems>(served.engine, std::move(assignment), snapshots,
                                                           Reuse{.kept = served.folder.runs()}, &served.database());
    if (!problems->faults.empty()) throw Fault(join(problems->faults, "\n"));
    return std::make_unique<AssignmentVersion>(problems, draft.course.id, served.engine.sandbox.isolation(),
                                               served.database(), std::bind_front(&ServedCourses::due_before, &served));
  } catch (const Error& error) {
    throw InputError(nowhere, tidy(error.what()));
  }
}

}  // namespace

std::vector<GradeChange> grade_changes(ServedCourses& served, const Draft& draft) {
  Database& database = served.database();
  const std::unique_ptr<AssignmentVersion> after = version_of(served, draft);
  const std::shared_ptr<ServedAssignment> live = served.find(draft.id);
  std::vector<GradeChange> changes;
  if (!live) return changes;
  const std::shared_ptr<AssignmentVersion> before = live->current();
  for (const ListedStudent& member : after->list.members(database)) {
    if (member.person.id == 0) continue;
    const std::shared_ptr<const StudentStanding> standing =
        before->standing(database, before->list.member(database, member.person));
    std::vector<std::optional<double>> points;
    for (const StudentStanding::Cell& cell : standing->cells) points.push_back(cell.points);
    const GradeChange change{member.handed.person.id, member.handed.person.name, sum_of(points),
                             points_after_regrade(served, *after, member)};
    if (change.before != change.after) changes.push_back(change);
  }
  return changes;
}

}  // namespace judge
