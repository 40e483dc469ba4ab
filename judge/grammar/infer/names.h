#pragma once

#include "base/text/strings.h"

namespace judge {

// The names that a problem's own texts give the values of its input, in the order in which they first come.

// From the mathematics and the code of its section Input.
Strings names_in_statement(std::string_view statement);
// From testlib's readInt(1, 9, "n") and the like, or Checktestdata's INT(1, 9, n).
Strings names_in_validator(std::string_view source);

}  // namespace judge
