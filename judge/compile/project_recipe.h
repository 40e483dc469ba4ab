#pragma once

#include "compile/recipe.h"

namespace judge {

// A problem's `build`, which takes the place of the language's own command.
struct BuildScript {
  std::string run;      // For the shell. It is the teacher's text.
  std::string program;  // What that makes: an executable, a script, a jar or the name of a class.
  std::vector<NamedFile> files;

  JUDGE_FIELDS(run, program, files)
};

// By the script if there is one. Else by the language's own tool if the source is a package, and else by the row.
Recipe recipe_for_project(const Source& source, const Language& language, const std::optional<BuildScript>& script,
                          CompileLimits limits);

// The row as it serves a script: with no compiler's shortcuts, and with the data that common tools read.
Language row_for_script(Language row);

// `theirs` in place of any of `files` that they clash with.
std::vector<NamedFile> overlaid(std::vector<NamedFile> files, const std::vector<NamedFile>& theirs);

}  // namespace judge
