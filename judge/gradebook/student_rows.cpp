#include "gradebook/student_rows.h"

#include "gradebook/upload.h"

namespace judge {
namespace {

ProblemGrade mark_for(std::optional<CountedWork> work, bool is_in_question) {
  if (!work)
    return {.notes = {is_in_question ? "missing, though a file came that could not be placed" : "missing"},
            .remarks = {no_program_remark}};
  return {.source = std::move(work->source),
          .chosen_file = work->chosen_file,
          .submitted = work->time ? work->time->text() : "",
          .notes = work->notes,
          .remarks = std::move(work->notes),
          .if_zero = std::move(work->if_zero),
          .if_broken = std::move(work->if_broken)};
}

// The teacher's points replace the judge's, and so no lateness is taken from them.
void adjust(ProblemGrade& mark, Lateness lateness, const StudentWork& student, std::size_t problem,
            const Assignment& assignment) {
  const Decision* replacing = nullptr;
  Strings remarks;
  for (const Decision* decision : student.adjustments) {
    if (decision->problem.value_or(problem) != problem) continue;
    if (!decision->added && std::exchange(replacing, decision) != nullptr)
      throw InputError(decision->place, {"{} is adjusted twice on one problem", decision->student}, "keep one entry");
    if (decision->points) mark.adjusted = decision->points;
    if (decision->days_late) lateness = lateness_after(*decision->days_late, assignment);
    mark.added += decision->added.value_or(0);
    const std::string amount =
        decision->added ? fmt::format(" by {}{}", *decision->added > 0 ? "+" : "", decimal(*decision->added)) : "";
    if (!decision->comment.empty()) mark.remarks.push_back(decision->comment);
    if (decision->added == 0.0) continue;
    remarks.push_back("adjusted" + amount + (decision->reason.empty() ? "" : " (" + decision->reason + ")"));
  }
  mark.share_kept = lateness.share_kept;
  mark.slip_days = lateness.slip_days;
  for (Strings* list : {&mark.notes, &mark.remarks}) {
    if (!lateness.note().empty()) list->push_back(lateness.note());
  }
  append(mark.notes, remarks);
}

void add_hand_marks(StudentRow& row, const HandMarks& marks, const Assignment& assignment) {
  for (const auto& [problem, given] : marks.problems) {
    ProblemGrade& mark = row.marks[problem];
    mark.added += given.points.value_or(0);
    if (given.points)
      mark.notes.push_back(fmt::format("marked {}{} by hand", *given.points < 0 ? "" : "+", decimal(*given.points)));
    if (!given.comment.empty()) mark.remarks.push_back(given.comment);
  }
  const bool has_work =
      std::ranges::any_of(row.marks, [](const ProblemGrade& mark) { return mark.has_work() || mark.adjusted; }) ||
      std::ranges::any_of(row.attention, &Attention::is_about_work);
  for (const MarkedItem& item : assignment.items) {
    const auto found = marks.items.find(row.items.size());
    HandMark& mark = row.items.emplace_back(found == marks.items.end() ? HandMark{} : found->second);
    if (!mark.points && !has_work) mark.points = 0;  // There is nothing to mark.
    if (mark.points) continue;
    const std::string sheet =
        assignment.marks.empty() ? R"(a sheet, and name it under "marks")" : assignment.marks.filename().string();
    row.attention.push_back({"", row.id, fmt::format("{} has no mark yet", item.name),
                             fmt::format("# add their row, with student,item,points,comment, to {}\n", sheet), false,
                             Attention::Kind::unmarked});
  }
}

std::optional<Timestamp> running_extension(const StudentWork& student, const Assignment& assignment) {
  std::optional<Timestamp> own = student.due != assignment.due ? student.due : std::nullopt;
  if (!own && student.entry->recorded) own = student.entry->recorded->own_due;
  if (!own) return std::nullopt;
  const Timestamp now{std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch()),
                      0s};
  const std::chrono::hours unknown_zone(assignment.timezone.empty() && !own->offset ? 12
                                                                                    : 0);  // The furthest behind UTC.
  return clock_in(now, assignment.timezone) <= end_in(*own, assignment.timezone) + unknown_zone ? own : std::nullopt;
}

void add_platform_record(StudentRow& row, const StudentWork& student, const Assignment& assignment) {
  const RosterEntry& entry = *student.entry;
  const RecordedAttempt recorded = entry.recorded.value_or(RecordedAttempt{});
  row.upload_cells = entry.upload_cells;
  row.standing_grade = entry.grade;
  row.may_lower_grade =
      assignment.overwrites || (recorded.graded && recorded.time && recorded.graded->clock < recorded.time->clock);
  row.is_locked = entry.is_locked;
  row.running_extension = running_extension(student, assignment);
}

StudentRow row_for(StudentWork student, const Assignment& assignment, Gradebook& book) {
  StudentRow row{.position = book.students.size(),
                 .id = student.id,
                 .name = student.name,
                 .lateness = student.lateness,
                 .attention = student.attention,
                 .feedback_name = student.feedback_name,
                 .has_left = student.has_left,
                 .team = student.team,
                 .group = student.group.empty() ? student.team : student.group,
                 .due = student.due,
                 .section = student.entry == nullptr ? "" : student.entry->section};
  if (!assignment.roster.empty() && student.entry == nullptr) row.notes.emplace_back("not on the roster");
  if (student.entry != nullptr) add_platform_record(row, student, assignment);
  row.marks.reserve(student.problems.size());
  for (std::size_t problem = 0; problem < student.problems.size(); ++problem) {
    std::optional<CountedWork>& work = student.problems[problem];
    const Lateness lateness = work ? work->lateness : Lateness{};
    ProblemGrade& mark = row.marks.emplace_back(
        mark_for(std::move(work), std::ranges::any_of(student.attention, &Attention::is_about_work)));
    adjust(mark, lateness, student, problem, assignment);
  }
  for (const Decision* decision : student.adjustments) {
    if (const double most = book.problems[decision->problem.value_or(0)].points; decision->points > most) {
      book.notices.push_back(fmt::format("{}: {} gets {} points on a problem that is worth {}", decision->place.text(),
                                         row.id, points_text(decision->points), points_text(most)));
    }
  }
  add_hand_marks(row, student.marks, assignment);
  return row;
}

}  // namespace

Gradebook gradebook_of(const Assignment& assignment, Intake intake) {
  Gradebook book{.name = assignment.name,
                 .platform = std::string(name_of(intake.platform)),
                 .platform_evidence = intake.platform_evidence,
                 .feedback = assignment.feedback,
                 .attention = std::move(intake.attention),
                 .files = std::move(intake.files)};
  for (const AssignedProblem& assigned : assignment.problems) {
    book.problems.push_back({assigned.problem.id, assigned.problem.name, assigned.points});
    for (const Diagnostic& note : assigned.problem.remarks.unsupported) book.notices.push_back(note.text());
  }
  book.earlier_terms.assign(assignment.earlier_terms.begin(), assignment.earlier_terms.end());
  for (const MarkedItem& item : assignment.items) book.items.push_back({item.name, item.name, item.points});
  append(book.notices, intake.notices);
  open_upload(book, assignment, intake);
  book.students.reserve(intake.students.size());
  for (StudentWork& student : intake.students) book.students.push_back(row_for(std::move(student), assignment, book));
  return book;
}

}  // namespace judge
