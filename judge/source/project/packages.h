#pragma once

#include "source/language.h"

// Programs that a language's own tool builds from their folder, by its layout.

namespace judge {

// Whether these files, named from their top folder, are a Cargo package that is more than rustc takes by itself.
bool needs_cargo(const std::vector<NamedFile>& files);
// The same for a Go module that imports a package of its own.
bool needs_go_module(const std::vector<NamedFile>& files);

// For a Python file that can run only as part of its package: the folder that holds that package, ending in a slash
// unless it is the top. That is ".." if the top is itself the package.
std::optional<std::string> folder_above_package(const NamedFile& start, const std::vector<NamedFile>& files);

// The folders that a file lies in, each ending in a slash, from the innermost to the top, which is "".
Strings folders_above(const std::string& name);

}  // namespace judge
