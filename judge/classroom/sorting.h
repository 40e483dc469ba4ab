#pragma once

#include "classroom/assignment.h"
#include "classroom/download.h"

namespace judge {

// One attempt's source files, sorted by problem.
struct Sorting {
  struct Work {
    std::vector<const HandedFile*> files;
    bool doubtful = false;  // Something for this problem was left unmatched.
  };
  std::vector<Work> problems;
  std::vector<std::pair<const HandedFile*, std::string>> unmatched;  // With the reason.
  std::vector<const HandedFile*> superseded;
};

// `settled` gives the problem of each file that the teacher has assigned.
Sorting sort_files(const std::vector<const HandedFile*>& files, const std::map<const HandedFile*, std::size_t>& settled,
                   const Assignment& assignment);

// The problems that a file's path names, by its own name or else by the nearest folder's.
std::vector<std::size_t> problems_named_by(const std::string& path, const Assignment& assignment);

// The files under their own names, less the folders that they all share.
std::vector<NamedFile> as_source(const std::vector<const HandedFile*>& files);

}  // namespace judge
