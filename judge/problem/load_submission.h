#pragma once

#include "problem/problem.h"
#include "source/project/assembly.h"

namespace judge {

struct OnlyProgram {
  Source source;  // With no files if there is no program.
  Strings notices;
};

// The one program that the files hold, or else the one that is named for the problem or has a starting name. Throws
// InputError, at `place`, if that leaves several.
OnlyProgram only_program(const Work& work, const Problem& problem, const ProvidedFilesFor& provided,
                         const Place& place);

// A file or folder that the user names. One of the package's own solutions gets what the package gives it.
Source load_submission(const fs::path& path, const Problem& problem);

}  // namespace judge
