#pragma once

#include <chrono>
#include <ctime>

#include "base/formats/timestamp.h"

namespace judge {

// When something happened, and how the server's clocks then stood to UTC.
struct Moment {
  static Moment at(std::chrono::sys_seconds time) {
    const std::time_t count = time.time_since_epoch().count();
    std::tm local{};
    ::localtime_r(&count, &local);
    return {time.time_since_epoch(), std::chrono::seconds(local.tm_gmtoff)};
  }
  static Moment now() { return at(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())); }

  [[nodiscard]] Timestamp timestamp() const { return {utc + offset, offset}; }

  std::chrono::seconds utc{};  // From 1970.
  std::chrono::seconds offset{};
};

}  // namespace judge
