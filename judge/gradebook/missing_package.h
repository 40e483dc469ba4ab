#pragma once

#include "judging/result.h"

namespace judge {

// The package, module or header that the compiler or the runtime could not find; empty if they name none.
std::string missing_package(const Result& result, const std::vector<NamedFile>& source);

}  // namespace judge
