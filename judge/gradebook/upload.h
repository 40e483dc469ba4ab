#pragma once

// An upload does no harm: a row overwrites what the platform has, so only a grade that is sure gets one.

#include "gradebook/gradebook.h"
#include "intake/intake.h"

namespace judge {

// Gives the book its sheet, or a notice of why it has none.
void open_upload(Gradebook& book, const Assignment& assignment, const Intake& intake);

// Once the student is graded: takes their row away if it could do harm, and notes why.
void settle_upload(StudentRow& student, const Gradebook& book);

std::string upload_csv(const Gradebook& book);

}  // namespace judge
