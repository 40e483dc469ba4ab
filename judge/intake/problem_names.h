#pragma once

#include "assignment/assignment.h"

namespace judge {

// What a file's path says about the problem that it is for.
struct ProblemNaming {
  enum class Strength { none, folder, word, whole_name };

  std::vector<std::size_t> problems;
  Strength strength = Strength::none;
};

// By the file's own name, or else by the nearest folder's.
ProblemNaming problems_named_by(const std::string& path, const Assignment& assignment);

}  // namespace judge
