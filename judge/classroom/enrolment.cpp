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
  WorkPicker(const Assignment& assignment, const std::optional<Moment>& due, StudentRow& row, Gradebook& book)
      : assignment_(assignment), due_(due), row_(row), book_(book), chosen_(row.marks.size()) {}

  // Returns false if there is a deadline, and work that has no time to hold against it.
  bool run(const std::vector<Attempt>& attempts) {
    for (const Attempt& attempt : attempts) consider(attempt);
    for (const std::vector<const HandedFile*>& files : chosen_) {
      for (const HandedFile* file : files) fates_[file->listed] = "graded";
    }
    const bool lacks_work = std::ranges::any_of(row_.marks, [](const Mark& mark) { return mark.source.empty(); });
    for (const HandedFile* file : others_) {
      if (lacks_work) flag(*file, not_code);
    }
    if (!attempts.empty() && !needs_attention_ &&
        std::ranges::all_of(row_.marks, [](const Mark& mark) { return mark.source.empty(); })) {
      book_.attention.push_back(
          {fates_.empty() ? "" : fates_.begin()->first, row_.id, "the submission holds no source code"});
      needs_attention_ = true;
    }
    for (Mark& mark : row_.marks) {
      if (mark.source.empty()) mark.notes.emplace_back("missing");
    }
    if (needs_attention_) row_.notes.emplace_back("needs attention");
    for (const auto& [file, fate] : fates_) book_.files.push_back({file, row_.id, fate});
    return timed_;
  }

 private:
  void flag(const HandedFile& file, const std::string& reason) {
    book_.attention.push_back({file.listed, row_.id, reason});
    fates_[file.listed] = "attention";
    needs_attention_ = true;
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
    if (lateness.days > 0) mark.notes.push_back(lateness.note());
    if (attempt.time) return;
    if (attempt.marked_late) {
      mark.notes.emplace_back("marked late, but with no time, so no penalty");
      if (!std::exchange(flagged_late_, true))
        book_.attention.push_back(
            {files.front()->listed, row_.id,
             "it is marked late, but the platform gives no time, so no penalty is taken; use \"adjust\" for one"});
    }
    timed_ = !due_;
  }

  static constexpr const char* not_code = "it is not source code in a known language";
  static constexpr std::string_view passed_over_note = "a later attempt came past the last day and does not count";
  const Assignment& assignment_;
  const std::optional<Moment>& due_;
  StudentRow& row_;
  Gradebook& book_;
  std::vector<std::vector<const HandedFile*>> chosen_;
  std::vector<const HandedFile*> others_;
  std::map<std::string, std::string> fates_;
  bool timed_ = true;
  bool needs_attention_ = false;
  bool flagged_late_ = false;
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

  std::map<std::size_t, Moment> extensions;
  for (const Decision& extension : assignment.extensions) extensions[intake.student_for(extension)] = extension.due;
  std::multimap<std::size_t, const Decision*> adjustments;
  for (const Decision& adjustment : assignment.adjustments)
    adjustments.emplace(intake.student_for(adjustment), &adjustment);

  std::size_t untimed = 0;
  for (std::size_t student = 0; student < intake.directory.people().size(); ++student) {
    if (intake.passed_over.contains(student)) continue;
    const Directory::Person& person = intake.directory.people()[student];
    StudentRow row{.position = book.students.size(),
                   .id = person.id,
                   .name = person.name,
                   .marks = std::vector<Mark>(book.problems.size())};
    if (assignment.roster && person.entry == nullptr) row.notes.emplace_back("not on the roster");
    const std::optional<Moment> due = extensions.contains(student) ? extensions[student] : assignment.due;
    untimed += WorkPicker(assignment, due, row, book).run(intake.attempts[student]) ? 0 : 1;
    if (intake.in_doubt.contains(student) && intake.attempts[student].empty()) {
      row.notes.emplace_back("needs attention: work that may be theirs is unassigned, so they are not in upload.csv");
    } else if (person.entry != nullptr) {
      row.upload_cells = layout.cells_for(*person.entry);
    }
    for (auto [entry, end] = adjustments.equal_range(student); entry != end; ++entry) {
      const Decision& decision = *entry->second;
      Mark& mark = row.marks[decision.problem.value_or(0)];
      if (mark.adjusted)
        throw InputError("{}: {} is adjusted twice on this problem; keep one entry", decision.place, decision.student);
      mark.adjusted = decision.points;
      mark.notes.push_back(decision.reason.empty() ? "adjusted" : "adjusted (" + decision.reason + ")");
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
