#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// One run of a program that was built with the sanitizers, on `input` or, for a unit test, on that test. It has ample
// time and memory, and its output is not checked.
Outcome run_instrumented(PreparedProblem& prepared, Program& program, const Test& like, const Fd& input,
                         Duration time_limit);

// "FILE:LINE", with the text of that line, if it is a line of one of `files`.
struct SourceLine {
  static std::optional<SourceLine> at(std::string_view file, std::string_view line,
                                      const std::vector<NamedFile>& files);

  CodePlace place;
  std::string code;
};

}  // namespace judge
