#pragma once

#include <set>

#include "judging/prepared_problem.h"
#include "problem/problem.h"
#include "report/findings.h"

namespace judge {

// Holds an input file to the grammar, and adds the bounds that it reaches to `reached`.
std::vector<Finding> validate_file(const Grammar& grammar, const fs::path& path, std::set<std::string>& reached);

// The problem's grammar. Throws InputError, which says that `purpose` needs one, if it has none.
const Grammar& grammar_for(const Problem& problem, std::string_view purpose);

// What the package's input validators say of the file.
std::vector<Finding> ask_validators(PreparedProblem& prepared, const fs::path& path);

}  // namespace judge
