#pragma once

#include "source/project/assembly.h"

namespace judge {

// programs_among the work's code, each with its `root` if it is built from a whole folder.
std::vector<Candidate> programs_in(const Work& work, const LanguageTable& languages,
                                   const ProvidedFilesFor& provided_files_for);

// All that is in a folder of the work, named from there, without what an earlier build has left.
std::vector<NamedFile> files_in_folder(const Work& work, const std::string& folder);

}  // namespace judge
