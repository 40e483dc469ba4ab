#pragma once

#include "source/project/candidates.h"
#include "source/source.h"

namespace judge {

// What a student handed in at one time, under the paths that they gave it.
struct Work {
  std::vector<SavedFile> code;
  std::vector<NamedFile> data;

  [[nodiscard]] std::vector<NamedFile> code_as_text() const;
  // For a problem that has this `encoding`.
  [[nodiscard]] Work read_as(const std::string& encoding) const;
};

constexpr Bytes largest_data_file = mebibytes(1);

// Whether a file can be written beside `files`: none has its name, or has it for a folder, or the reverse.
bool fits_beside(const std::string& name, const std::vector<NamedFile>& files);
// Whether a program might well read a file of this name, going by the name alone.
bool may_be_data(const fs::path& file);
// Whether it is one of the files that lie in any project and hold no solution, such as a README or a Makefile.
bool is_project_file(const fs::path& file);
// Whether it tells a tool how to build a program, as a Makefile does.
bool is_build_file(const fs::path& file);

// The source of a candidate made of `files`, which are places in `work.code`, without the folders that they all share.
Source assemble(const Work& work, const Candidate& candidate, const std::vector<std::size_t>& files);

// A notice, if the file's code page was guessed and the guess decides what one of its literals holds.
std::optional<std::string> guess_notice(const SavedFile& file, const Language& language);

}  // namespace judge
