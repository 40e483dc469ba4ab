#pragma once

#include "assignment/lateness.h"
#include "course/store/moment.h"

namespace judge {

// As text that means the same when it is read again: a date alone lasts to the end of its day.
std::string deadline_text(const Timestamp& due);

// "2 days 3 hours", "5 minutes"
std::string span_text(std::chrono::seconds span);

// The class's, which there must be.
bool is_before_the_deadline(const Timestamp& due, const Assignment& assignment);

// Where an assignment names no zone, its dates are read by the server's clocks. A moment keeps how those stood, so
// lateness comes out the same on any machine.
class Calendar {
 public:
  // `due` is one student's own, and so are the slip days that they have left.
  Calendar(const Assignment& assignment, std::optional<Timestamp> due, std::int64_t slip_days = 0)
      : assignment_(assignment), due_(due), slip_days_(slip_days) {}

  [[nodiscard]] bool has_opened(Moment now) const;
  // Work that came now would earn nothing. With no rule for late work, that is from the deadline on.
  [[nodiscard]] bool is_closed(Moment now) const;
  [[nodiscard]] Lateness lateness(Moment arrived) const;
  // Until the deadline, without any grace. It is negative once that has passed. There must be one.
  [[nodiscard]] std::chrono::seconds time_left(Moment now) const;

  // On the assignment's clocks.
  [[nodiscard]] Timestamp local(Moment moment) const;
  // With the weekday, and the zone's name or offset.
  [[nodiscard]] std::string text(const Timestamp& stated) const;
  [[nodiscard]] std::string due_text() const { return due_ ? text(*due_) : ""; }

 private:
  [[nodiscard]] Timestamp comparable(Moment moment, const Timestamp& with) const;

  const Assignment& assignment_;
  std::optional<Timestamp> due_;
  std::int64_t slip_days_;
};

}  // namespace judge
