#pragma once

#include "gradebook/gradebook.h"

namespace judge {

// Fills `similar`, from the book's sources and its earlier terms.
void find_similar_work(Gradebook& book);

// What students are given with the problem.
std::vector<NamedFile> starter_code_of(const Problem& problem);

}  // namespace judge
