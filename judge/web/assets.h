#pragma once

#include "web/visit.h"

namespace judge {

// It changes with any of them, so that a browser may keep them for good.
const std::string& assets_version();

// The styles and scripts that are built into the program.
HttpResponse get_asset(Visit& visit);

}  // namespace judge
