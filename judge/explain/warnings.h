#pragma once

#include "judging/result.h"

namespace judge {

// The slips that a compiler's warnings show in `files`. They come from the source alone, so anyone may see them.
std::vector<Hint> warning_hints(std::string_view warnings, const std::vector<NamedFile>& files);

}  // namespace judge
