#pragma once

#include "source/source.h"

namespace judge {

class PreparedProblem;
class PreparedSuite;

// A wrong version of the teacher's solution, which a student's tests should catch.
struct PlantedBug {
  Source source;
  std::string description;
};

// The problem's wrong solutions, and some mutants of its accepted one. The teacher's own tests fail each without a
// timeout, which shows that it can be caught.
std::vector<PlantedBug> plant_bugs_for_students(PreparedProblem& prepared, PreparedSuite& suite);

}  // namespace judge
