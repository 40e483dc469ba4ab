#pragma once

#include "web/visit.h"

namespace judge {

// Each is recorded under the caller's name.
HttpResponse post_extension(Visit& visit);
HttpResponse post_mark(Visit& visit);
HttpResponse post_link(Visit& visit);
HttpResponse post_regrade(Visit& visit);

}  // namespace judge
