#include "gradebook/student_rows.h"

#include "gradebook/upload.h"

namespace judge {
namespace {

Mark mark_for(std::optional<CountedWork> work, bool is_in_question) {
  if (!work) return {.notes = {is_in_question ? "missing, though a file came that could not be placed" : "missing"}};
  return {.source = std::move(work->source),
          .submitted = work->time ? work->time->text() : "",
          .notes = std::move(work->notes),
          .if_zero = std::move(work->if_zero),
          .if_broken = std::move(work->if_broken)};
}

// The teacher's points replace the judge's, and so no lateness is taken from them.
void adjust(Mark& mark, Lateness lateness, const StudentWork& student, std::size_t problem,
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
    remarks.push_back("adjusted" + amount + (decision->reason.empty() ? "" : " (" + decision->reason + ")"));
  }
  mark.share_kept = lateness.share_kept;
  if (lateness.days > 0) mark.notes.push_back(lateness.note());
  append(mark.notes, remarks);
}

StudentRow row_for(StudentWork student, const Assignment& assignment, Gradebook& book) {
  StudentRow row{.position = book.students.size(),
                 .id = student.id,
                 .name = student.name,
                 .lateness = student.lateness,
                 .attention = student.attention};
  if (!assignment.roster.empty() && student.entry == nullptr) row.notes.emplace_back("not on the roster");
  if (student.entry != nullptr)
    std::tie(row.upload_cells, row.standing_grade) = std::pair(student.entry->upload_cells, student.entry->grade);
  for (std::size_t problem = 0; problem < student.problems.size(); ++problem) {
    std::optional<CountedWork>& work = student.problems[problem];
    const Lateness lateness = work ? work->lateness : Lateness{};
    Mark& mark = row.marks.emplace_back(
        mark_for(std::move(work), std::ranges::any_of(student.attention, &Attention::is_about_work)));
    adjust(mark, lateness, student, problem, assignment);
  }
  for (const Decision* decision : student.adjustments) {
    if (const double most = book.problems[decision->problem.value_or(0)].points; decision->points > most) {
      book.notices.push_back(fmt::format("{}: {} gets {} points on a problem that is worth {}", decision->place.text(),
                                         row.id, points_text(decision->points), points_text(most)));
    }
  }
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
  append(book.notices, intake.notices);
  open_upload(book, assignment, intake);
  for (StudentWork& student : intake.students) book.students.push_back(row_for(std::move(student), assignment, book));
  return book;
}

}  // namespace judge
