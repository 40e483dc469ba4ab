#pragma once

#include <string>
#include <utility>

#include "base/log.h"

namespace judge {

// Says each fault once, however often it comes again.
inline void warn_if_new(std::string& last, const std::string& fault) {
  if (std::exchange(last, fault) != fault && !fault.empty()) log_warning(fault);
}

}  // namespace judge
