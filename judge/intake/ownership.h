#pragma once

#include <deque>

#include "intake/attention.h"
#include "intake/download.h"
#include "intake/marks_sheet.h"
#include "intake/student_matcher.h"

namespace judge {

// What one student handed in at one time.
struct Attempt {
  struct File {
    const HandedFile* handed;
    std::string evidence;                // That it is this student's.
    bool is_assigned = false;            // By the teacher,
    std::optional<std::size_t> problem;  // perhaps to a problem as well.
    std::string upload;                  // As in Download::File. Empty if the platform has it as another student's.
  };

  std::optional<Timestamp> time;
  std::string unreadable_time;  // Why there is none, though the platform gives one.
  std::optional<Timestamp> own_due;
  bool marked_late = false;
  bool hides_earlier = false;  // There were earlier ones, which the download lacks.
  std::vector<File> files;
};

// All that is known of one student before anything is judged.
struct HandedIn {
  StudentMatcher::Person person;
  std::vector<Attempt> attempts;  // Earliest first.
  std::vector<Attention> doubts;  // About whose the work is.
  std::optional<Timestamp> extension;
  std::vector<const Decision*> adjustments;
  HandMarks marks;
  std::int64_t slip_days = 0;  // That they have left.
  double time_factor = 1;      // For a timed assignment.
  std::string group;           // The same for the members of a team.

  void grant(const Accommodation& granted, const Assignment& assignment);
  // A team has one pile of work, the latest deadline of any member, and the marks that any member was given for an
  // item.
  void join(const HandedIn& mate, const Assignment& assignment);
};

// Work that may belong to students other than the one, if any, under whom it is graded.
struct UnplacedWork {
  Strings uploads;
  std::vector<Student> proposed;
  bool is_matched = false;          // It has an owner on the roster, and the doubt is about a group's other members.
  bool is_whole_submission = true;  // False for a stray file, which could complete anybody's.
};

// A download, dealt out to students. Nothing is judged to make it.
class Ownership {
 public:
  // Throws InputError for an entry of the assignment that names no file or no student.
  Ownership(const Assignment& assignment, Download from);
  Ownership(Ownership&&) = delete;

  [[nodiscard]] HandedIn of(Student student) const;
  // The others of their group, if the roster makes the teams.
  [[nodiscard]] std::vector<Student> teammates_of(Student student) const;

  Download download;  // Without its files, once they are dealt.
  StudentMatcher matcher;
  std::map<Student, std::vector<Attempt>> attempts;  // Earliest first.
  std::map<Student, std::vector<Attention>> doubts;  // About whose the work is.
  std::map<Student, Timestamp> extensions;
  std::map<Student, std::vector<const Decision*>> adjustments;
  std::map<Student, HandMarks> marks;
  std::vector<UnplacedWork> unplaced;
  std::vector<Attention> strays;  // Files that have no owner,
  std::vector<FileFate> fates;    // and what became of those and of the others that are in no attempt.
  Strings notices;

 private:
  class Dealer;

  const Assignment& assignment_;
  std::deque<HandedFile> files_;
  std::map<Student, Accommodation> accommodations_;
  std::multimap<std::string, Student> groups_;
};

}  // namespace judge
