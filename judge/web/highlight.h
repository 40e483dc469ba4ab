#pragma once

#include "source/scan/scanner.h"

namespace judge {

// The source as HTML, with its comments, literals, numbers and keywords each in a <span> of that class.
std::string highlighted(std::string_view source, const Syntax& syntax);

}  // namespace judge
