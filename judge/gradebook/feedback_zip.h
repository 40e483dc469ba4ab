#pragma once

#include "gradebook/gradebook.h"

namespace judge {

// Each student's feedback, under the name by which the platform's bulk upload knows them.
void write_feedback_zip(const Gradebook& book, const fs::path& zip);

}  // namespace judge
