#include "intake/intake.h"

namespace judge {
namespace {

bool has_no_work(const StudentWork& student) {
  return std::ranges::none_of(student.problems,
                              [](const std::optional<CountedWork>& work) { return work.has_value(); });
}

// Work whose owner is in doubt may be that of a student whom it proposes, or of any who lacks some.
class MissingWorkCheck {
 public:
  MissingWorkCheck(const Ownership& ownership, const Assignment& assignment)
      : assignment_(assignment), unplaced_(ownership.unplaced) {
    for (const UnplacedWork& work : unplaced_) {
      for (const Student student : work.proposed) proposed_.emplace(student, &work);
      if (!work.is_whole_submission) stray_ = &work;
    }
  }

  void doubt(Student student, StudentWork& work, bool will_upload) const {
    const std::vector<std::size_t> lacking = work.lacking();
    const bool has_all_points = std::ranges::count_if(work.adjustments, [](const Decision* decision) {
                                  return decision->points.has_value();
                                }) == std::ssize(work.problems);
    if (const auto found = proposed_.find(student); found != proposed_.end() && !has_all_points) {
      const Strings& uploads = found->second->uploads;
      return work.attention.push_back({uploads.front(), work.id, "it may be this student's",
                                       suggest_assign(uploads, work.id, "", "if it is theirs")});
    }
    const bool is_known_absent = work.entry->recorded && !work.entry->recorded->exists;
    if (!will_upload || lacking.empty() || unplaced_.empty() || is_known_absent || !work.attention.empty()) return;
    // One who has no work and has a grade already is left out of the upload in any case.
    if (has_no_work(work) ? number_in(work.entry->grade).has_value() : stray_ == nullptr) return;
    Strings problems;
    for (const std::size_t problem : lacking) problems.push_back(assignment_.problems[problem].problem.id);
    const UnplacedWork& example = has_no_work(work) ? unplaced_.front() : *stray_;
    work.attention.push_back(
        {"", work.id,
         fmt::format("they lack work, and {}{} may be theirs or their group's", example.uploads.front(),
                     unplaced_.size() > 1 ? " or other unsettled work" : ""),
         suggest_points(work.id, problems, 0, "or settle that work, which settles this too")});
  }

 private:
  const Assignment& assignment_;
  const std::vector<UnplacedWork>& unplaced_;
  std::map<Student, const UnplacedWork*> proposed_;
  const UnplacedWork* stray_ = nullptr;
};

// The name under which the platform has the student's own work.  One that was graded is preferred.
std::string upload_of(Student student, const StudentWork& work, const Ownership& ownership) {
  std::pair<bool, std::string> best;
  if (!ownership.attempts.contains(student)) return {};
  for (const Attempt::File& file : ownership.attempts.at(student).back().files) {
    const auto is_graded = [&](const FileFate& fate) {
      return fate.file == file.handed->listed && fate.fate == "graded";
    };
    if (!file.upload.empty() && !best.first)
      best = {std::ranges::any_of(work.files, is_graded), fs::path(file.upload).filename()};
  }
  return best.second;
}

// Feedback must reach nobody else. So an entry that several would share is left out, unless they are one team in
// Moodle.
void name_feedback(Intake& intake, const Ownership& ownership) {
  const auto name_for = format_of(intake.platform).feedback_name;
  if (name_for == nullptr) return;
  Strings uploads;
  bool has_enrolled_upload = false;
  for (Student student = 0; student < intake.students.size(); ++student) {
    uploads.push_back(upload_of(student, intake.students[student], ownership));
    has_enrolled_upload |= !uploads.back().empty() && intake.students[student].entry != nullptr;
  }
  // Where work comes from teams, Moodle would take a student's id for a team's.
  const bool has_its_ids =
      has_enrolled_upload && intake.roster->platform == intake.platform && !intake.roster->has_groups();
  std::map<std::string, std::vector<StudentWork*>> readers;
  for (Student student = 0; student < intake.students.size(); ++student) {
    StudentWork& work = intake.students[student];
    work.feedback_name = name_for(uploads[student], has_its_ids && work.entry != nullptr ? work.id : "");
    if (!work.feedback_name.empty()) readers[work.feedback_name].push_back(&work);
  }
  const auto group_of = [](const StudentWork* work) { return work->entry != nullptr ? work->entry->group : ""; };
  for (const auto& [name, sharing] : readers) {
    if (sharing.size() == 1) continue;
    const std::string team = group_of(sharing.front());
    const bool is_team = intake.platform == Platform::moodle && !team.empty() &&
                         std::ranges::count(sharing, team, group_of) == std::ssize(sharing);
    for (StudentWork* work : sharing) {
      if (is_team) work->team = team;
      if (!is_team) work->feedback_name.clear();
    }
  }
}

bool is_mostly_unmatched(const std::vector<StudentWork>& students, const Ownership& ownership) {
  const auto is_enrolled = [](const StudentWork& student) { return student.entry != nullptr; };
  const std::ptrdiff_t absent = std::ranges::count_if(students, [&](const StudentWork& student) {
    return is_enrolled(student) && !student.has_attempt && !student.lacking().empty();
  });
  const bool has_unmatched =
      std::ranges::any_of(ownership.unplaced, std::not_fn(&UnplacedWork::is_matched)) ||
      std::ranges::any_of(ownership.doubts, [&](const auto& doubt) { return !is_enrolled(students[doubt.first]); });
  return has_unmatched && absent * 2 > std::ranges::count_if(students, is_enrolled);
}

}  // namespace

Intake take_in(const Ownership& ownership, const Assignment& assignment, const ProblemQueries& queries, Pool& pool) {
  const Download& download = ownership.download;
  Intake intake{download.platform,
                download.evidence,
                download.roster ? &*download.roster : nullptr,
                std::vector<StudentWork>(ownership.matcher.people().size()),
                ownership.strays,
                ownership.fates};
  if (download.roster) intake.notices = download.roster->notices;
  append(intake.notices, ownership.notices);
  if (assignment.teams.size > 1)
    intake.notices.emplace_back(
        R"(students form teams only on the server, so each is graded alone; use "teams: roster")");
  pool.for_each(intake.students.size(), [&](Student student) {
    HandedIn handed = ownership.of(student);
    for (const Student mate : ownership.teammates_of(student)) handed.join(ownership.of(mate), assignment);
    intake.students[student] = select_work(handed, assignment, queries);
  });
  name_feedback(intake, ownership);
  intake.is_mostly_unmatched = is_mostly_unmatched(intake.students, ownership);

  const MissingWorkCheck missing_work(ownership, assignment);
  const bool will_upload = download.roster && !download.roster->upload.head.empty() && !intake.is_mostly_unmatched;
  std::size_t untimed = 0;
  for (Student student = 0; student < intake.students.size(); ++student) {
    StudentWork& work = intake.students[student];
    if (work.entry != nullptr) missing_work.doubt(student, work, will_upload);
    append(intake.files, std::exchange(work.files, {}));
    append(intake.notices, std::exchange(work.notices, {}));
    untimed += static_cast<std::size_t>(std::ranges::any_of(
        work.problems, [](const std::optional<CountedWork>& counted) { return counted && !counted->time; }));
  }
  if (assignment.due && untimed > 0) {
    intake.notices.push_back(
        fmt::format("the download records no submission time for {}, so their work is not counted as late",
                    counted(untimed, "student")));
  }
  std::erase_if(intake.students, [&](const StudentWork& student) {
    return !student.has_attempt && student.entry == nullptr && student.adjustments.empty() &&
           student.marks.items.empty();
  });
  return intake;
}

}  // namespace judge
