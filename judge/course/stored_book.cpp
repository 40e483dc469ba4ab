#include "course/stored_book.h"

#include "course/line_comments.h"
#include "gradebook/results_folder.h"
#include "gradebook/student_rows.h"
#include "intake/direct_upload.h"

namespace judge {
namespace {

StudentWork work_in_record(const StudentRecord& record, const Assignment& assignment) {
  StudentWork work = record.work;
  const Calendar calendar = record.calendar(assignment);
  work.problems.resize(record.problems.size());
  for (std::size_t i = 0; i < record.problems.size(); ++i) {
    const std::optional<StoredSubmission>& counted = record.problems[i].counted;
    if (!counted) continue;
    const std::string name = fmt::format("submission {}", counted->id);
    work.problems[i] = {
        {.name = name, .files = {{name, ""}}}, calendar.local(counted->arrived), calendar.lateness(counted->arrived)};
    if (record.problems[i].has_later_too_late)
      work.problems[i]->notes.emplace_back("a later attempt came past the last day and does not count");
  }
  return work;
}

// One on code that has been replaced has lost its line.
void add_comments(ProblemGrade& mark, const StudentRecord& record, std::size_t problem, const std::string& id) {
  const std::optional<StoredSubmission>& counted = record.problems[problem].counted;
  for (const LineComment& comment : line_comments_in(record.decisions)) {
    const LineNote& note = comment.note;
    if (comment.problem != id) continue;
    if (note.file.empty()) {
      mark.remarks.push_back(note.text);
    } else if (counted && counted->id == comment.submission) {
      mark.comments.push_back(note);
    } else {
      mark.remarks.push_back(
          fmt::format("On {}:{} of submission {}: {}", note.file, note.line, comment.submission, note.text));
    }
  }
}

void put_source(ProblemGrade& mark, const std::string& problem, const std::function<Source()>& read) {
  try {
    mark.source = read();
  } catch (const InputError& error) {
    mark.result = judge_error(problem, mark.source.name + ": " + error.diagnostic.advice());
    mark.source = {};
  }
}

}  // namespace

Source stored_source(Database& database, const ClassList& list, Grader& grader, SubmissionId id, std::size_t problem) {
  return program_in_upload(files_of(database, id), list.assignment, problem,
                           std::bind_front(&PreparedProblem::provided_files, &grader.prepared(problem)));
}

Result judge_error(const std::string& problem, const std::string& message) {
  return {.problem = problem, .verdict = Verdict::JE, .message = message};
}

Gradebook book_of(Database& database, const ClassList& list, std::span<const StudentRecord> records, Grader* grader) {
  Intake intake{.platform_evidence = "it is a server's data folder", .roster = list.roster()};
  if (intake.roster != nullptr) intake.notices = intake.roster->notices;
  append(intake.notices, list.notices());
  for (const StudentRecord& record : records) intake.students.push_back(work_in_record(record, list.assignment));
  const auto with_work = [&](bool has_left) {
    return std::ranges::count_if(records, [&](const StudentRecord& record) {
      return record.work.has_left == has_left && std::ranges::any_of(record.problems, &ProblemRecord::newest);
    });
  };
  intake.is_mostly_unmatched = records.size() > 1 && with_work(true) > std::max<std::ptrdiff_t>(with_work(false), 1);
  Gradebook book = gradebook_of(list.assignment, std::move(intake));
  book.platform = "server";
  for (std::size_t row = 0; row < records.size(); ++row) {
    for (std::size_t i = 0; i < book.problems.size(); ++i) {
      const ProblemRecord& record = records[row].problems[i];
      ProblemGrade& mark = book.students[row].marks[i];
      add_comments(mark, records[row], i, book.problems[i].id);
      if (mark.has_work()) mark.slip_days = records[row].slip_days_spent;
      if (record.points) mark.adjusted = record.points;
      if (record.points) mark.notes.emplace_back("points given by hand");
      if (record.counted && grader != nullptr)
        put_source(mark, book.problems[i].id,
                   [&] { return stored_source(database, list, *grader, record.counted->id, i); });
    }
  }
  return book;
}

// Most platforms know an entry only by the name of a file that was handed in to them.
void name_feedback(Gradebook& book, const ClassList& list) {
  // Moodle would take the id of a team's member for that of another team.
  const bool has_own_ids = list.roster() != nullptr && !list.roster()->has_groups();
  const auto name_for = has_own_ids ? format_of(list.roster()->platform).feedback_name : nullptr;
  std::set<std::string> taken;
  for (StudentRow& student : book.students) {
    const std::string name = name_for != nullptr ? name_for("", student.id) : "";
    if (name.empty()) student.feedback_name = file_name_for(student.id, taken) + "/feedback.html";
    if (!name.empty() && !student.upload_cells.empty() && student.total()) student.feedback_name = name;
  }
}

Strings notices_of_lost_work(Database& database, const ClassList& list) {
  Strings notices;
  for (const auto& [assignment, problem] : problems_with_work(database)) {
    if (assignment == list.id && !has(list.assignment.problem_ids(), problem))
      notices.push_back(fmt::format(
          R"(students have handed in work for "{}", which is not among the problems, so it does not count; )"
          "if its folder was renamed, give it that name again",
          problem));
  }
  return notices;
}

}  // namespace judge
