#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// Runs a C or C++ program once under ASan and UBSan, and says what they saw and on which line; empty if nothing.
std::string sanitizer_finding(Compiler& compiler, PreparedProblem& prepared, const Recipe& recipe, const Test& like,
                              const Fd& input);

// The same from the sanitizers' report, for a program made of `files`.
std::string summarise_report(std::string_view report, const std::vector<NamedFile>& files);

}  // namespace judge
