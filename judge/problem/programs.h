#pragma once

#include "problem/problem.h"
#include "source/project/candidates.h"

namespace judge {

// `text` with each {{name}} of the problem's constants filled in.
std::string with_constants(std::string text, const Problem& problem);

// One of the package's own programs, with its constants filled in. A lone C or C++ file brings the headers beside it.
Source load_package_program(const fs::path& path, Role role, const Problem& problem);
Source load_example(const Example& example, const Problem& problem);

// The files of include/ that go with a submission in this language.
std::vector<NamedFile> included_files(const Problem& problem, const Language& language);

// Whether an input validator is a script for Checktestdata or VIVA.
bool is_validator_script(const fs::path& path);

ProvidedFiles provided_files_for(const Problem& problem, const Language& language);

}  // namespace judge
