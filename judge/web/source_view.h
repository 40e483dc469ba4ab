#pragma once

#include "report/listing.h"
#include "web/request_context.h"

namespace judge {

// The files that were judged, each with `file` and `html`. The hints of `result` stand on their lines.
Json sources_view(Database& database, AssignmentVersion& version, SubmissionId id, std::size_t problem,
                  const std::optional<Result>& result, std::vector<LineNote> notes);

}  // namespace judge
