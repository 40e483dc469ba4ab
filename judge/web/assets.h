#pragma once

#include "web/request_context.h"

namespace judge {

// It changes with any of them, so that a browser may keep them for good.
const std::string& assets_version();

// The styles and scripts that are built into the program.
HttpResponse get_asset(RequestContext& context);

}  // namespace judge
