#pragma once

#include <functional>

#include "base/timestamp.h"
#include "classroom/download.h"
#include "classroom/roster.h"

namespace judge {

// Who handed something in, as far as the download says.
struct Submitter {
  std::string id;
  std::string name;
  Strings aliases;
};

// What a platform's naming says about one file.
struct Origin {
  std::vector<Submitter> submitters;  // Empty: the file is the platform's own, or nobody's.
  std::string name;
  std::string restored;
  std::string time;
  bool marked_late = false;
  bool is_record = false;  // A receipt or an index, not a student's work.
  std::int64_t serial = 0;
};

struct Recognition {
  Platform platform = Platform::plain;
  std::vector<std::optional<Origin>> origins;  // One for each file; nothing if its name does not fit.
};

// Tells the platform from the files' names, looking through any folder that wraps them all.
Recognition recognise(std::vector<HandedFile>& files, bool from_archive,
                      const std::function<bool(const std::string&)>& is_student_folder);

}  // namespace judge
