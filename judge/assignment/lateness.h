#pragma once

#include "assignment/assignment.h"

namespace judge {

struct Lateness {
  std::int64_t days = 0;  // Past the grace and the slip days. A part of a day counts as one,
  bool too_late = false;
  double share_kept = 1;
  std::int64_t hours = 0;  // and so does a part of an hour. It is 0 unless the penalty is by the hour.
  std::int64_t slip_days = 0;

  [[nodiscard]] std::string note() const;  // Empty if it was on time.
};

Lateness lateness_after(std::int64_t days, const Assignment& assignment);
// It spends as many of `slip_days` as it needs, or none if that would save no point.
// Throws InputError if only one of the two times has a zone and the assignment names none.
Lateness lateness_of(const Timestamp& submitted, const Timestamp& due, const Assignment& assignment,
                     std::int64_t slip_days = 0);

// The same hour on the assignment's clocks, so many days on.
Timestamp days_after(const Timestamp& due, std::chrono::days days, const Assignment& assignment);
const Timestamp& later_of(const Timestamp& one, const Timestamp& other, const Assignment& assignment);

}  // namespace judge
