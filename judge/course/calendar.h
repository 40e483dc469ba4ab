#pragma once

#include "assignment/lateness.h"
#include "course/store/moment.h"

namespace judge {

// As text that means the same when it is read again: a date alone lasts to the end of its day.
std::string deadline_text(const Timestamp& due);

// The class's, which there must be.
bool is_before_the_deadline(const Timestamp& due, const Assignment& assignment);

// Where an assignment names no zone, its dates are read by the server's clocks. A moment keeps how those stood, so
// lateness comes out the same on any machine.
class Calendar {
 public:
  // `due` is one student's own.
  Calendar(const Assignment& assignment, std::optional<Timestamp> due) : assignment_(assignment), due_(due) {}

  [[nodiscard]] bool has_opened(Moment now) const;
  // Work that came now would earn nothing. With no rule for late work, that is from the deadline on.
  [[nodiscard]] bool is_closed(Moment now) const;
  [[nodiscard]] Lateness lateness(Moment arrived) const;
  [[nodiscard]] Feedback feedback(Moment now) const;

  // On the assignment's clocks.
  [[nodiscard]] Timestamp local(Moment moment) const;
  // With the zone's name or offset.
  [[nodiscard]] std::string text(const Timestamp& stated) const;
  [[nodiscard]] std::string due_text() const { return due_ ? text(*due_) : ""; }

 private:
  [[nodiscard]] Timestamp comparable(Moment moment, const Timestamp& with) const;

  const Assignment& assignment_;
  std::optional<Timestamp> due_;
};

}  // namespace judge
