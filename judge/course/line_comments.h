#pragma once

#include "course/store/changes.h"
#include "course/store/submissions.h"
#include "report/listing.h"

namespace judge {

// A comment on one line of a submission, or on all of it.
struct LineComment {
  SubmissionId submission = 0;
  std::string problem;
  LineNote note;

  // A line has one comment. The whole has any number, each known by its text.
  [[nodiscard]] std::string target() const;
};

std::vector<LineComment> line_comments_in(const StandingChanges& standing);

}  // namespace judge
