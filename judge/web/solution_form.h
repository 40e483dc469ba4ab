#pragma once

#include "web/request_context.h"

namespace judge {

// The editor starts with what the student last sent, trial or not. So what they tried is what Submit hands in.
// For the template "solve", and for its script once chosen files have been sent.
Json editor_view(const RequestContext& context, const AssignmentView& own, std::size_t problem);
// What the form sends if no file is chosen: its text boxes, or else the files of the submission in its field "again".
std::vector<NamedFile> typed_files(const RequestContext& context, const AssignmentView& own, std::size_t problem);

}  // namespace judge
