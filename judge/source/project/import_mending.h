#pragma once

#include "source/project/imports.h"

namespace judge {

// Makes each import find its file, as it did on the author's machine: a header's #include line is corrected, and a
// module gets back the name that is asked for. `included` names the problem's files. Returns the imported files.
std::set<std::size_t> mend_imports(std::vector<NamedFile>& files, const Language& language, const Strings& included);

}  // namespace judge
