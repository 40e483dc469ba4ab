#pragma once

#include "problem/problem.h"

// The keys of judge.yaml that run a teacher's own command.

namespace judge {

void read_build(const Yaml& map, Problem& problem);
void read_autograder(const Yaml& map, Problem& problem);

// A folder with run_autograder in it is a problem as it is.
bool is_gradescope_folder(const fs::path& folder);
void read_gradescope_folder(Problem& problem);
// The files that a Gradescope autograder takes by name from /autograder/submission/.
Strings submitted_names_in(const std::vector<NamedFile>& files);

// The files at these paths of the problem, and below them, by their paths in the problem.
Strings files_listed_in(const Yaml& list, const Problem& problem);
// The same files, named from the folder that they all share.
std::vector<NamedFile> read_from_shared_folder(const Strings& paths, const Problem& problem);

}  // namespace judge
