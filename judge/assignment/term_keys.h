#pragma once

#include "assignment/assignment.h"

namespace judge {

// 15m, 2h or 1h30m.
std::chrono::seconds read_span(const Yaml& value);
std::vector<RubricEntry> read_rubric(const Yaml& list);
// Teams, timed exams, slip days and publishing.
void read_term_keys(const Yaml& file, Assignment& assignment);

}  // namespace judge
