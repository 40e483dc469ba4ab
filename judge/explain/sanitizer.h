#pragma once

#include <optional>

#include "judging/result.h"

namespace judge {

// What ASan and UBSan saw and on which line of `files`, from their report on an input of this level.
std::optional<Hint> sanitizer_hint(std::string_view report, const std::vector<NamedFile>& files, Feedback level);

}  // namespace judge
