#include "base/error.h"

#include <system_error>

namespace judge {

std::string error_text(int error) { return std::generic_category().message(error); }

void throw_system_fault(std::string_view action, std::string_view object, int error) {
  const bool full = error == ENOSPC || error == EDQUOT;
  throw Fault("cannot {}{}{}: {}{}", action, object.empty() ? "" : " ", object, error_text(error),
              full ? "; free some space and run the same command again" : "");
}

}  // namespace judge
