#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// Adds a test by hand, as it were: the manifest does not list it. In a package that scores folders of tests, it goes
// into one whose validator takes it. Throws InputError if the name is taken, or if the folder cannot be told.
fs::path add_test(PreparedProblem& prepared, std::string name, const std::string& input, const std::string& answer);

void require_free_test_name(const Problem& problem, const std::string& name);

}  // namespace judge
