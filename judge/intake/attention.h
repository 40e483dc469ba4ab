#pragma once

#include "base/text/strings.h"

namespace judge {

// Something for the teacher to settle. `file` or `student` may be empty.
struct Attention {
  enum class Kind {
    work,      // Whose it is, when it came, or which of its files count.
    result,    // What it earns may not be the student's doing.
    unmarked,  // An item has no mark yet.
    decision,  // What a person entered no longer fits.
    upload,
  };

  std::string file;
  std::string student;
  std::string reason;
  std::string suggestion;      // The lines of YAML that would settle it.
  bool is_about_work = false;  // It is about the student's own files and names no test, so they may read it.
  Kind kind = Kind::work;
  std::size_t line = 0;  // Of the submission, if it is about one.
};

// What became of one file of the download, and on what evidence.
struct FileFate {
  std::string file;
  std::string student;
  std::string fate;  // graded, superseded, attention, unused, ignored, litter or record
  std::string evidence;
};

// Suggestions. `problem` may be empty, and `remark` becomes a comment.
std::string suggest_assign(const Strings& files, const std::string& student, const std::string& problem,
                           const std::string& remark = "");
std::string suggest_ignore(const Strings& files, const std::string& remark = "");
std::string suggest_points(const std::string& student, const Strings& problems, double points,
                           const std::string& remark);
std::string suggest_days_late(const std::string& student, std::int64_t days, const std::string& remark);

}  // namespace judge
