#pragma once

#include "base/text/strings.h"

namespace judge {

// What an autograder says of the accepted solution.
struct FullMarks {
  double points = 0;
  double earned = 0;
  Strings tests;
  std::string fault;  // If it gives no result, or no points.
};

}  // namespace judge
