#pragma once

#include "assignment/assignment.h"

namespace judge {

struct Lateness {
  std::int64_t days = 0;  // A part of a day counts as one.
  bool too_late = false;
  double share_kept = 1;

  [[nodiscard]] std::string note() const;  // Empty if it was on time.
};

Lateness lateness_after(std::int64_t days, const Assignment& assignment);
// Throws InputError if only one of the two times has a zone and the assignment names none.
Lateness lateness_of(const Timestamp& submitted, const Timestamp& due, const Assignment& assignment);

}  // namespace judge
