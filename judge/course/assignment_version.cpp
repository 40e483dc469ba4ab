#include "course/assignment_version.h"

#include "course/store/judgings.h"
#include "gradebook/points.h"

namespace judge {

bool StudentStanding::needs_marking() const {
  const auto asks = [](const Attention& item) {
    return item.kind == Attention::Kind::unmarked || item.kind == Attention::Kind::decision;
  };
  const bool has_items = cells.size() > record.problems.size();
  return record.has_work() && (std::ranges::any_of(attention, asks) ||
                               (!has_items && !record.decisions.contains({Change::Kind::tick, "\n"})));
}

AssignmentVersion::AssignmentVersion(std::shared_ptr<ServedProblems> ready, const std::string& course,
                                     Isolation isolation, Database& database, DueBefore due_before)
    : served(std::move(ready)),
      list(assignment, course, database),
      isolation_(isolation),
      due_before_(std::move(due_before)) {
  // Some mistakes in the file show only in the row of a student whom it adjusts.
  std::vector<StudentRecord> adjusted;
  for (const ListedStudent& member :
       assignment.adjustments.empty() ? std::vector<ListedStudent>{} : list.members(database)) {
    if (!member.handed.adjustments.empty()) adjusted.push_back(record_of(database, list, member));
  }
  Gradebook some = book(database, adjusted, Sources::left_out);
  notices_ = std::move(some.notices);
  append(notices_, notices_of_lost_work(database, list));
  for (const Attention& item : some.attention) notices_.push_back(item.reason);
  for (const Decision& extension : assignment.extensions) {
    if (assignment.due && is_before_the_deadline(extension.due, assignment))
      notices_.push_back(
          fmt::format("{}: the extension of {} ends before the class's deadline; remove it, unless that is meant",
                      extension.place.text(), extension.student));
  }
  if (assignment.due && !assignment.due->offset && assignment.timezone.empty())
    notices_.emplace_back(R"(it names no "timezone", so its dates are read by this machine's clock)");
}

Strings AssignmentVersion::notices() const {
  Strings all = notices_;
  append(all, served->notices());
  for (std::string& notice : all) notice = with_live_paths(notice);
  return all;
}

std::string AssignmentVersion::with_live_paths(std::string text) const {
  for (std::size_t i = 0; i < served->packages.size(); ++i)
    text = replace_all(text, served->packages[i]->path.native(), assignment.problems[i].path.native());
  return text;
}

std::optional<std::size_t> AssignmentVersion::problem_called(std::string_view id) const {
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    if (assignment.problems[i].problem.id == id) return i;
  }
  return std::nullopt;
}

// Under `counts: latest`, the others' results decide nothing.
bool AssignmentVersion::is_stale(const ProblemRecord& record, std::size_t problem) const {
  const auto is_other = [&](const Digest& judged) { return !problems[problem].is_current(judged); };
  if (assignment.online.counts == Counts::best) return std::ranges::any_of(record.versions, is_other);
  return record.counted && record.counted->score && is_other(record.counted->version);
}

Gradebook AssignmentVersion::book(Database& database, std::span<const StudentRecord> records, Sources sources) {
  Gradebook made = book_of(database, list, records, sources == Sources::included ? &grader : nullptr);
  made.isolation = isolation_;
  for (std::size_t row = 0; row < records.size(); ++row) {
    for (std::size_t i = 0; i < problems.size(); ++i) {
      const ProblemRecord& record = records[row].problems[i];
      ProblemGrade& mark = made.students[row].marks[i];
      // One that was waiting when it was chosen may not be the one that counts now.
      if (record.counted && record.counted->verdict) mark.result = result_of(database, record.counted->id);
      if (is_stale(record, i)) mark.notes.emplace_back("judged before the problem was edited");
    }
  }
  for (const auto& [problem, failures] : served->solution_failures())
    made.problems[problem].solution_failures = failures;
  give_points(made);
  return made;
}

Gradebook AssignmentVersion::whole_book(Database& database, Sources sources) {
  std::vector<StudentRecord> records;
  for (const ListedStudent& member : list.members(database)) records.push_back(standing(database, member)->record);
  Gradebook made = book(database, records, sources);
  append(made.notices, notices_of_lost_work(database, list));
  name_feedback(made, list);
  return made;
}

std::int64_t AssignmentVersion::slip_days_before(Database& database, const ListedStudent& member) {
  const bool may_have_spent = assignment.course.slip_days > 0 && !member.person.is_staff();
  const std::shared_ptr<AssignmentVersion> earlier = may_have_spent ? due_before_(*this) : nullptr;
  if (!earlier) return assignment.course.slip_days;
  const ClassList& its = earlier->list;
  return earlier->standing(database, its.member(database, its.holder_for(database, member.person)))->slip_days_left();
}

bool AssignmentVersion::is_anyones_time_running(Database& database, Moment now) {
  const std::int64_t last_change = database.number("SELECT max(id) FROM changes");
  std::unique_lock lock(mutex_);
  const auto [asked, change, was_running] = running_;
  lock.unlock();
  if (change == last_change && now.utc - asked < (was_running ? 1s : 60s)) return was_running;
  const bool is_running = std::ranges::any_of(list.members(database), [&](const ListedStudent& member) {
    const std::shared_ptr<const StudentStanding> own = standing(database, member);
    return !own->record.work.has_left && !own->record.calendar(assignment).is_closed(now);
  });
  lock.lock();
  running_ = {now.utc, last_change, is_running};
  return is_running;
}

StudentStanding AssignmentVersion::work_out_standing(Database& database, ListedStudent member, Withheld hidden) {
  member.handed.slip_days = slip_days_before(database, member);
  StudentStanding made{record_of(database, list, member, {}, hidden), member.doubts};
  made.failing_solutions = served->solution_failures().size();
  const Gradebook own = book(database, {&made.record, 1}, Sources::left_out);
  const StudentRow& row = own.students.front();
  for (std::size_t i = 0; i < row.marks.size(); ++i)
    made.cells.push_back(
        {row.marks[i].points, row.marks[i].remarks, points_of(row.marks[i], own.problems[i].points).steps});
  for (const HandMark& item : row.items)
    made.cells.push_back({item.points, item.comment.empty() ? Strings{} : Strings{item.comment}});
  for (const ProblemGrade& mark : row.marks)
    made.mistakes.push_back(mark.result ? Mistake::of(*mark.result) : std::nullopt);
  made.total = row.total();
  made.notes = own.notes_of(row);
  made.attention = row.attention;
  made.is_left_out_of_upload = !own.upload.head.empty() && (row.upload_cells.empty() || !made.total);
  return made;
}

std::shared_ptr<const StudentStanding> AssignmentVersion::standing(Database& database, const ListedStudent& member) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const StudentStanding> known = standings_[member.person.login];
  lock.unlock();
  if (known && known->record.person.revision == member.person.revision &&
      known->record.work.id == member.handed.person.id && known->doubts == member.doubts &&
      known->failing_solutions == served->solution_failures().size() && known->record.person.id == member.person.id &&
      known->record.teammates == list.teammates(database, member.person) &&
      known->record.work.slip_days == slip_days_before(database, member))
    return known;
  known = std::make_shared<const StudentStanding>(work_out_standing(database, member));
  lock.lock();
  return standings_[member.person.login] = known;
}

}  // namespace judge
