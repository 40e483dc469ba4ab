#pragma once

#include "assignment/assignment.h"
#include "base/formats/archive.h"
#include "source/project/assembly.h"

namespace judge {

// One file of the download.
struct HandedFile {
  std::string listed;   // Its path in the download, through any inner archives. Messages and `assign` use this.
  std::string name;     // Its path in the student's own work.
  fs::path path;        // Empty if it cannot be had, and once it is loaded.
  std::string trouble;  // Why not.
  std::string guessed;  // The code page of its name, if that was guessed.
  bool litter = false;
  bool ignored = false;
  bool is_starter = false;  // See starter_code.h.
  // Once it is loaded: source code, or a small file that a program could read.
  std::optional<SavedFile> code;
  std::optional<std::string> data;
};

constexpr Bytes largest_handed_source = mebibytes(1);

// Every file below a folder, or in an archive unpacked into `scratch`. A folder of litter counts as one file, and so
// does an empty folder at the top. No link is followed. `depth` is 0 for a download and 1 for one student's folder.
std::vector<HandedFile> list_files(const fs::path& path, const fs::path& scratch, const std::string& encoding,
                                   int depth = 0);

// For the archives in one student's file.
struct ArchiveLimits {
  UnpackLimits each{mebibytes(128), mebibytes(64), 10'000};
  int count = 20;
};

// `file` with its content loaded, or if it is an archive, the files in it.
std::vector<HandedFile> open_handed(HandedFile file, const Assignment& assignment, const ArchiveLimits& limits = {});

// Whether its name is that of source code or of an archive.
bool may_hold_code(const std::string& name, const LanguageTable& languages);
// Whether the assignment's `ignore` dismisses it.
bool is_ignored(const HandedFile& file, const Assignment& assignment);

// The folder inside a results folder by which we know that we made it.
constexpr std::string_view own_folder = ".judge";

}  // namespace judge
