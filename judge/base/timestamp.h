#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace judge {

// A time as someone wrote it.
struct Timestamp {
  std::chrono::seconds clock{};                // What the clock showed, counted from 1970.
  std::optional<std::chrono::seconds> offset;  // From UTC, if it was stated.
  std::chrono::seconds span{};  // How much longer it lasts: 59 s if it names a minute, a day if it has no time.

  [[nodiscard]] std::string text() const;  // "2026-03-01 23:59"
  friend bool operator==(const Timestamp&, const Timestamp&) = default;
};

// Takes ISO dates, day.month.year, and month names in several languages. Throws InputError, without a place, for
// anything else and for 03/01/2026, which is two dates.
Timestamp parse_timestamp(std::string_view text);

bool is_time_zone(const std::string& name);
// What the clocks of `zone` showed at that moment. With no zone, a stated offset gives UTC.
std::chrono::seconds clock_in(const Timestamp& stamp, const std::string& zone);

}  // namespace judge
