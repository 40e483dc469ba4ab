#pragma once

#include "web/request_context.h"

namespace judge {

// For the partial template "team"; null if the assignment has no teams.
Json team_view(const RequestContext& context, const AssignmentView& student);

// "do" is invite, accept, decline or leave, and "with" the other's id. A teacher names the "student", and needs no
// consent.
HttpResponse post_team(RequestContext& context);

}  // namespace judge
