#pragma once

#include "unit/suite.h"

namespace judge {

// The submission, the tests and the framework's runner as one program.
struct UnitRecipe {
  Recipe recipe;
  // What its results are stored under. A better runner must not make stored results stale, so this is the digest of the
  // recipe before it is equipped, with the runner's text as it was first released.
  Digest key;
};
UnitRecipe unit_recipe(Source source, const Language& language, const Suite& suite, CompileLimits limits);

// Those of `submit` for which the student has no file.
struct MissingFiles {
  static MissingFiles of(const Strings& names, const Strings& submit, bool is_fatal);

  std::string message;    // Empty if there are none.
  bool is_fatal = false;  // No test can run without them.
};
MissingFiles missing_files(const Source& source, const Language& language, const Suite& suite);

// The rest is for the frameworks' own files.
NamedFile runner_of(const Framework& framework);
NamedFile released_runner(const Framework& framework);
bool holds_file(const std::vector<NamedFile>& files, const std::string& name);
// The student's file that stands for the one that the tests ask for: by its name, or as the only one of its kind.
const NamedFile* stand_in_for(const std::string& wanted, const Source& source, const Language& language,
                              const Suite& suite);

}  // namespace judge
