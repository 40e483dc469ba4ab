#pragma once

#include "source/source.h"

namespace judge {

// A source's files as the compiler gets them.
struct Layout {
  std::vector<NamedFile> files;
  std::vector<NamedFile> data;  // Those that are not code, for the working folder.
  Strings sources;              // The ones to compile, each starting "./" so that none can pass for an option.
  std::string entry;            // A file, or for Java a class.
  std::string error;            // Why it cannot be compiled, if that is plain already.

  // Some of `sources` are the same for many programs, and are compiled once. Each is here with the headers it needs.
  std::vector<std::vector<NamedFile>> apart;
  Strings libraries;  // Flags for the linker.

  // Adds a source of the judge's own.
  void add_apart(const NamedFile& source);
  // Go heeds build constraints only if it is given a folder. A lone file, or a main that is marked to be left out of
  // its folder's package, is meant to be built by name.
  [[nodiscard]] Strings as_package(const Language& language) const;

  JUDGE_FIELDS(files, data, sources, entry, error, apart, libraries)
};

// A lone file takes a fixed name. Then its own name cannot upset a compiler or hide a library module, and students
// who hand in the same text share one compilation.
Layout lay_out(const Source& source, const Language& language);

// A message about the laid-out files, with the name that the author gave a lone file, and a notebook's cells.
std::string with_own_name(std::string_view message, const Source& source);

}  // namespace judge
