#include "classroom/enrolment.h"

#include "classroom/attempts.h"
#include "classroom/lateness.h"
#include "classroom/sorting.h"
#include "classroom/upload_sheet.h"

namespace judge {
namespace {

// Picks, for one student, the work that counts for each problem.
class WorkPicker {
 public:
  WorkPicker(const Assignment& assignment, const std::optional<Timestamp>& due, StudentRow& row, Gradebook& book)
      : assignment_(assignment), due_(due), row_(row), book_(book), chosen_(row.marks.size()) {}

  // Returns false if there is a deadline, and work that has no time to hold against it.
  bool run(const std::vector<Attempt>& attempts, const std::vector<const Decision*>& adjustments) {
    for (const Attempt& attempt : attempts) consider(attempt);
    for (const std::vector<const HandedFile*>& files : chosen_) {
      for (const HandedFile* file : files) fates_[file->listed] = "graded";
    }
    const auto is_missing = [](const Mark& mark) { return mark.source.empty(); };
    for (const HandedFile* file : others_) {
      if (std::ranges::any_of(row_.marks, is_missing)) flag(*file, not_code);
    }
    if (!attempts.empty() && items_.empty() && std::ranges::all_of(row_.marks, is_missing)) {
      items_.push_back({fates_.empty() ? "" : fates_.begin()->first, row_.id, "the submission holds no source code"});
    }
    for (Mark& mark : row_.marks) {
      if (is_missing(mark))
        mark.notes.emplace_back(items_.empty() ? "missing" : "missing, though a file came that could not be placed");
    }
    for (const Decision* decision : adjustments) adjust(*decision);
    report(!adjustments.empty());
    return timed_;
  }

 private:
  void flag(const HandedFile& file, const std::string& reason) {
    items_.push_back({file.listed, row_.id, reason});
    fates_[file.listed] = "attention";
  }

  void adjust(const Decision& decision) {
    for (std::size_t problem = 0; problem < row_.marks.size(); ++problem) {
      if (decision.problem.value_or(problem) != problem) continue;
      Mark& mark = row_.marks[problem];
      if (!adjusted_.insert(problem).second)
        throw InputError("{}: {} is adjusted twice on one problem; keep one entry", decision.place, decision.student);
      std::erase(mark.notes, marked_late_note);
      mark.adjusted = decision.points;
      if (!decision.points) {
        const Lateness lateness = lateness_after(decision.days_late, assignment_);
        std::erase(mark.notes, late_notes_[problem]);
        mark.share_kept = lateness.share_kept;
        if (lateness.days > 0) mark.notes.push_back(lateness.note());
      }
      mark.notes.push_back(decision.reason.empty() ? "adjusted" : "adjusted (" + decision.reason + ")");
      if (const double most = book_.problems[problem].points; decision.points > most) {
        book_.notices.push_back(fmt::format("{}: {} gets {} points on a problem that is worth {}", decision.place,
                                            row_.id, points_text(decision.points), points_text(most)));
      }
    }
  }

  // Adjusting a student settles their files, once no problem is left with neither work nor points.
  void report(bool adjusted) {
    const bool settled = adjusted && std::ranges::all_of(row_.marks, [](const Mark& mark) {
                           return mark.adjusted || !mark.source.empty();
                         });
    if (late_item_ && !adjusted) book_.attention.push_back(*late_item_);
    if (!settled) append(book_.attention, items_);
    if (!settled && !items_.empty()) row_.notes.emplace_back("needs attention");
    for (const auto& [file, fate] : fates_)
      book_.files.push_back({file, row_.id, settled && fate == "attention" ? "unused" : fate});
  }

  void consider(const Attempt& attempt) {
    std::vector<const HandedFile*> code;
    for (const HandedFile* file : attempt.files) {
      if (!fates_.emplace(file->listed, file->litter ? "litter" : (file->code ? "superseded" : "unused")).second ||
          file->litter)
        continue;
      if (!file->trouble.empty()) {
        flag(*file, file->trouble);
      } else {
        (file->code ? code : others_).push_back(file);
      }
    }
    if (code.size() > most_source_files) {
      for (const HandedFile* file : code) fates_[file->listed] = "attention";
      return flag(*code.front(),
                  fmt::format("it is one of {} source files, and the limit is {}", code.size(), most_source_files));
    }
    if (code.empty()) {
      for (const HandedFile* file : attempt.files) {
        if (std::erase(others_, file) > 0) flag(*file, not_code);
      }
    }
    const Sorting sorting = sort_files(code, attempt.settled, assignment_);
    for (const auto& [file, reason] : sorting.unmatched) flag(*file, reason);
    for (std::size_t problem = 0; problem < chosen_.size(); ++problem) {
      if (!sorting.problems[problem].files.empty()) offer(problem, sorting.problems[problem].files, attempt);
    }
  }

  void offer(std::size_t problem, const std::vector<const HandedFile*>& files, const Attempt& attempt) {
    Mark& mark = row_.marks[problem];
    const Lateness lateness = attempt.time && due_ ? lateness_of(*attempt.time, *due_, assignment_) : Lateness{};
    if (lateness.too_late && !mark.source.empty()) {
      if (!has(mark.notes, passed_over_note)) mark.notes.emplace_back(passed_over_note);
      return;
    }
    chosen_[problem] = files;
    mark = {.source = as_source(files),
            .submitted = attempt.time ? attempt.time->text() : "",
            .share_kept = lateness.share_kept};
    mark.submission = mark.source.front().name;
    if (lateness.days > 0) mark.notes.push_back(late_notes_[problem] = lateness.note());
    if (attempt.time) return;
    if (attempt.marked_late) {
      mark.notes.emplace_back(marked_late_note);
      late_item_ = {
          files.front()->listed, row_.id,
          R"(it is marked late, but the platform gives no time, so no penalty is taken; "adjust" takes "days_late")"};
    }
    timed_ = !due_;
  }

  static constexpr const char* not_code = "it is not source code in a known language";
  static constexpr std::string_view marked_late_note = "marked late, but with no time, so no penalty";
  static constexpr std::string_view passed_over_note = "a later attempt came past the last day and does not count";
  const Assignment& assignment_;
  const std::optional<Timestamp>& due_;
  StudentRow& row_;
  Gradebook& book_;
  std::vector<std::vector<const HandedFile*>> chosen_;
  std::vector<const HandedFile*> others_;
  std::map<std::string, std::string> fates_;
  std::vector<Attention> items_;
  std::optional<Attention> late_item_;
  std::map<std::size_t, std::string> late_notes_;  // By problem.
  std::set<std::size_t> adjusted_;
  bool timed_ = true;
};

}  // namespace

Gradebook enrol(const Assignment& assignment, const fs::path& download) {
  Gradebook book{.name = assignment.name, .feedback = assignment.feedback};
  for (const AssignedProblem& assigned : assignment.problems) {
    book.problems.push_back({assigned.problem.id, assigned.problem.name, assigned.points});
    append(book.notices, assigned.problem.unsupported);
  }
  const UploadLayout layout(assignment, book);
  Intake intake(assignment, download);
  book.platform = name_of(intake.platform);
  append(book.attention, intake.attention);
  book.files = intake.fates;

  std::map<std::size_t, Timestamp> extensions;
  for (const Decision& extension : assignment.extensions) extensions[intake.student_for(extension)] = extension.due;
  std::map<std::size_t, std::vector<const Decision*>> adjustments;
  for (const Decision& adjustment : assignment.adjustments)
    adjustments[intake.student_for(adjustment)].push_back(&adjustment);

  std::size_t untimed = 0;
  for (std::size_t student = 0; student < intake.directory.people().size(); ++student) {
    if (intake.passed_over.contains(student)) continue;
    const Directory::Person& person = intake.directory.people()[student];
    StudentRow row{.position = book.students.size(),
                   .id = person.id,
                   .name = person.name,
                   .marks = std::vector<Mark>(book.problems.size())};
    if (assignment.roster && person.entry == nullptr) row.notes.emplace_back("not on the roster");
    const std::optional<Timestamp> due = extensions.contains(student) ? extensions[student] : assignment.due;
    untimed += WorkPicker(assignment, due, row, book).run(intake.attempts[student], adjustments[student]) ? 0 : 1;
    if (intake.in_doubt.contains(student) && intake.attempts[student].empty()) {
      row.notes.emplace_back("needs attention: work that may be theirs is unassigned, so they are not in upload.csv");
    } else if (person.entry != nullptr && layout.is_excused(*person.entry)) {
      row.notes.emplace_back("excused in the gradebook, so not in upload.csv");
    } else if (person.entry != nullptr) {
      row.upload_cells = layout.cells_for(*person.entry);
    }
    book.students.push_back(std::move(row));
  }
  if (untimed > 0)
    book.notices.push_back(
        fmt::format("the download records no submission time for {}, so their work is not counted as late",
                    counted(untimed, "student")));
  return book;
}

}  // namespace judge
