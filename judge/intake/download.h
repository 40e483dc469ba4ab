#pragma once

#include "intake/handed_file.h"
#include "lms/platform.h"

namespace judge {

// The files of a class's download, each with what its name says, and the roster that goes with them.
struct Download {
  // From a folder or an archive, which may hold several downloads of one platform.
  static Download read(const fs::path& path, const Assignment& assignment);
  // With no files: the roster, and the ids of those who are known to be in the class in some other way.
  static Download of_people(Strings known, const Assignment& assignment);

  struct File {
    HandedFile handed;
    std::optional<Origin> origin;  // Nothing if its name does not tell whose it is.
    std::string upload;            // The start of its listed path that is the file or folder as it was handed in.
  };

  Platform platform = Platform::plain;
  std::string evidence;  // For the platform.
  std::vector<File> files;
  std::optional<Roster> roster;
  Strings known;
  std::vector<TempDir> scratch;  // Where the files lie, if they came in archives.
};

}  // namespace judge
