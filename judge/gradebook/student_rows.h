#pragma once

#include "gradebook/gradebook.h"
#include "intake/intake.h"

namespace judge {

// The class with each student's work in its place, and nothing judged yet.
Gradebook gradebook_of(const Assignment& assignment, Intake intake);

}  // namespace judge
