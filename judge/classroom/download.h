#pragma once

#include "compile/language.h"

namespace judge {

// One file of the download.
struct HandedFile {
  std::string listed;   // Its path in the download, through any inner archives. Messages and `assign` use this.
  std::string name;     // Its path in the student's own work.
  fs::path path;        // Empty if it cannot be had.
  std::string trouble;  // Why not.
  bool litter = false;
  std::string restored;             // Its name before the platform renamed it, if it may have.
  std::int64_t serial = 0;          // Higher for a later upload, where the platform numbers them.
  std::optional<std::string> code;  // Once loaded, if it is source code.
};

constexpr Bytes largest_handed_source = mebibytes(1);

// Every file below a folder, or in an archive unpacked into `scratch`. A folder of litter counts as one file, and so
// does an empty folder at the top. No link is followed.
std::vector<HandedFile> list_download(const fs::path& path, const fs::path& scratch);

// `file` with its code loaded, or if it is an archive, the files in it.
std::vector<HandedFile> open_handed(HandedFile file, const LanguageTable& languages);

// The folder inside a results folder by which we know that we made it.
constexpr std::string_view own_folder = ".judge";

}  // namespace judge
