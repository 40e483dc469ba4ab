#pragma once

#include "judging/engine.h"
#include "problem/problem.h"
#include "report/findings.h"

namespace judge {

struct Generation {
  std::vector<Finding> findings;  // If there are any, nothing was written.
  Strings written;
  Strings removed;
  std::size_t unchanged = 0;
  std::size_t oracle_cases = 0;
};

enum class GenerateMode {
  write,
  check,         // Writes nothing, and finds whatever would be written.
  check_inputs,  // The same for the inputs alone: `verify` judges the answers itself.
};

Generation generate_data(Engine& engine, const Problem& problem, GenerateMode mode);

}  // namespace judge
