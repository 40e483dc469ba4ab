#pragma once

#include "classroom/assignment.h"
#include "classroom/gradebook.h"

namespace judge {

// The class with each student's work picked out and nothing judged yet. Every file of the download is in its `files`.
Gradebook enrol(const Assignment& assignment, const fs::path& download);

}  // namespace judge
