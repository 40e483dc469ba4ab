#pragma once

#include "gradebook/gradebook.h"

namespace judge {

// Gives the result the score that the assignment's way of scoring makes of it.
void apply_scoring(Result& result, Scoring scoring);

// The steps are worded from its result.
Points points_of(const ProblemGrade& grade, double most);

// Turns the book's results into points, raises what is doubtful, and settles each student's row of the upload. Work
// that has no result yet gets no points.
void give_points(Gradebook& book);

}  // namespace judge
