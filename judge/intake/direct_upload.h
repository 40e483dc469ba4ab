#pragma once

#include "assignment/assignment.h"
#include "source/project/candidates.h"

namespace judge {

// The program in the files or archives that a student has handed in for one problem. Nothing is guessed: this throws
// InputError, in words for that student, unless they hold one program.
Source program_in_upload(const std::vector<NamedFile>& files, const Assignment& assignment, std::size_t problem,
                         const ProvidedFilesFor& provided_files_for);

}  // namespace judge
