#include "course/assignment_version.h"

#include <climits>
#include "base/log.h"
#include "gradebook/points.h"
#include "gradebook/reference_check.h"

namespace judge {

AssignmentVersion::AssignmentVersion(Engine& engine, const fs::path& path, const Store& runs, Database& database)
    : assignment(Assignment::load(path)),
      list(assignment, assignment_id(path), database),
      grader(engine, assignment, {.kept = runs}),
      isolation_(engine.sandbox.isolation()) {
  Strings notes;
  engine.pool.run(
      [&] {
        for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
          ServedProblem& served = problems.emplace_back();
          std::string fault = grader.fault_of(i);
          try {
            if (fault.empty()) {
              served = make_ready(grader.prepared(i), notes);
              const std::string& encoding = assignment.problems[i].problem.submissions.encoding;
              served.version = key_for(grader.digest(i), assignment.ignored, encoding).substr(0, 16);
              compile_tools(grader.prepared(i));
            }
          } catch (const Fault& error) {
            fault = error.what();
          }
          if (served.statement.is_null()) served.statement = {{"title", assignment.problems[i].problem.name}};
          if (!fault.empty()) faults.push_back(assignment.problems[i].problem.id + ": " + fault);
          if (served.version.empty()) served.fault = fault;
        }
      },
      {.priority = INT_MAX});
  // This also finds the mistakes that show only in a student's row.
  Gradebook whole = whole_book(database, Sources::left_out);
  engine.pool.run([&] { grader.warn_about_free_points(whole); }, {.priority = INT_MAX});
  notices_ = std::move(whole.notices);
  for (const Attention& item : whole.attention) notices_.push_back(item.reason);
  append(notices_, notes);
  for (const Decision& extension : assignment.extensions) {
    if (assignment.due && is_before_the_deadline(extension.due, assignment))
      notices_.push_back(
          fmt::format("{}: the extension of {} ends before the class's deadline; remove it, unless that is meant",
                      extension.place.text(), extension.student));
  }
  if (assignment.due && !assignment.due->offset && assignment.timezone.empty())
    notices_.emplace_back(R"(it names no "timezone", so its dates are read by this machine's clock)");
}

void AssignmentVersion::check_reference_solution() {
  for (std::size_t i = 0; i < problems.size(); ++i) {
    try {
      if (!problems[i].fault.empty()) continue;
      const std::vector<SolutionFailures>& found = grader.solution_failures(i);
      const std::scoped_lock lock(mutex_);
      if (found.empty() || !solution_failures_.emplace(i, found).second) continue;
      standings_.clear();
      for (const SolutionFailures& failures : found)
        log_warning(notices_.emplace_back(notice_of(failures, assignment.problems[i].problem.id)));
    } catch (const std::runtime_error& error) {
      log_detail(error.what());  // The students' results show it.
    }
  }
}

Strings AssignmentVersion::notices() const {
  const std::scoped_lock lock(mutex_);
  return notices_;
}

std::optional<std::size_t> AssignmentVersion::problem_called(std::string_view id) const {
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    if (assignment.problems[i].problem.id == id) return i;
  }
  return std::nullopt;
}

// Under `counts: latest`, the others' results decide nothing.
bool AssignmentVersion::is_stale(const ProblemRecord& record, std::size_t problem) const {
  const auto is_other = [&](const Digest& judged) { return judged != problems[problem].version; };
  if (assignment.online.counts == OnlineRules::Counts::best) return std::ranges::any_of(record.versions, is_other);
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
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [problem, failures] : solution_failures_) made.problems[problem].solution_failures = failures;
  }
  give_points(made);
  return made;
}

Gradebook AssignmentVersion::whole_book(Database& database, Sources sources) {
  std::vector<StudentRecord> records;
  for (const Member& member : list.members(database)) records.push_back(standing(database, member)->record);
  Gradebook made = book(database, records, sources);
  append(made.notices, notices_of_lost_work(database, list));
  name_feedback(made, list);
  return made;
}

StudentStanding AssignmentVersion::work_out_standing(Database& database, const Member& member) {
  StudentStanding made{record_of(database, list, member), member.doubts};
  const Gradebook own = book(database, {&made.record, 1}, Sources::left_out);
  const StudentRow& row = own.students.front();
  for (const ProblemGrade& mark : row.marks) made.cells.push_back({mark.points, mark.remarks});
  for (const HandMark& item : row.items)
    made.cells.push_back({item.points, item.comment.empty() ? Strings{} : Strings{item.comment}});
  made.total = row.total();
  made.notes = own.notes_of(row);
  made.attention = row.attention;
  made.is_left_out_of_upload = !own.upload.head.empty() && (row.upload_cells.empty() || !made.total);
  return made;
}

std::shared_ptr<const StudentStanding> AssignmentVersion::standing(Database& database, const Member& member) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const StudentStanding> known = standings_[member.person.id];
  lock.unlock();
  if (known && known->record.person.revision == member.person.revision &&
      known->record.work.id == member.handed.person.id && known->doubts == member.doubts)
    return known;
  known = std::make_shared<const StudentStanding>(work_out_standing(database, member));
  lock.lock();
  return standings_[member.person.id] = known;
}

}  // namespace judge
