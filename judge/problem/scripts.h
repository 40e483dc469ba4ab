#pragma once

#include "problem/problem.h"

// The keys of judge.yaml that run a teacher's own command.

namespace judge {

void read_build(const Yaml& map, Problem& problem);

// The files at these paths of the problem, and below them, by their paths in the problem.
Strings files_listed_in(const Yaml& list, const Problem& problem);
// The same files, named from the folder that they all share.
std::vector<NamedFile> read_from_shared_folder(const Strings& paths, const Problem& problem);

}  // namespace judge
