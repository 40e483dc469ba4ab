#include "course/assignment_version.h"

#include "course/store/judgings.h"
#include "gradebook/points.h"

namespace judge {

AssignmentVersion::AssignmentVersion(std::shared_ptr<ServedProblems> ready, const std::string& course,
                                     Isolation isolation, Database& database)
    : served(std::move(ready)), list(assignment, course, database), isolation_(isolation) {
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

StudentStanding AssignmentVersion::work_out_standing(Database& database, const ListedStudent& member) {
  StudentStanding made{record_of(database, list, member), member.doubts};
  made.failing_solutions = served->solution_failures().size();
  const Gradebook own = book(database, {&made.record, 1}, Sources::left_out);
  const StudentRow& row = own.students.front();
  for (std::size_t i = 0; i < row.marks.size(); ++i)
    made.cells.push_back(
        {row.marks[i].points, row.marks[i].remarks, points_of(row.marks[i], own.problems[i].points).steps});
  for (const HandMark& item : row.items)
    made.cells.push_back({item.points, item.comment.empty() ? Strings{} : Strings{item.comment}});
  made.total = row.total();
  made.notes = own.notes_of(row);
  made.attention = row.attention;
  made.is_left_out_of_upload = !own.upload.head.empty() && (row.upload_cells.empty() || !made.total);
  return made;
}

std::shared_ptr<const StudentStanding> AssignmentVersion::standing(Database& database, const ListedStudent& member) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const StudentStanding> known = standings_[member.person.id];
  lock.unlock();
  if (known && known->record.person.revision == member.person.revision &&
      known->record.work.id == member.handed.person.id && known->doubts == member.doubts &&
      known->failing_solutions == served->solution_failures().size())
    return known;
  known = std::make_shared<const StudentStanding>(work_out_standing(database, member));
  lock.lock();
  return standings_[member.person.id] = known;
}

}  // namespace judge
