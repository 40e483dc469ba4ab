#include "course/calendar.h"

namespace judge {

std::string deadline_text(const Timestamp& due) {
  return Timestamp{due.clock + due.span, due.offset, due.span > 0s ? 59s : 0s}.text();
}

bool is_before_the_deadline(const Timestamp& due, const Assignment& assignment) {
  return end_in(due, assignment.timezone) < end_in(*assignment.due, assignment.timezone);
}

Timestamp Calendar::comparable(Moment moment, const Timestamp& with) const {
  const bool by_servers_clocks = assignment_.timezone.empty() && !with.offset;
  return {moment.utc + moment.offset, by_servers_clocks ? std::nullopt : std::optional(moment.offset)};
}

bool Calendar::has_opened(Moment now) const {
  const std::optional<Timestamp>& opens = assignment_.online.opens;
  return !opens || clock_in(comparable(now, *opens), assignment_.timezone) >= clock_in(*opens, assignment_.timezone);
}

Lateness Calendar::lateness(Moment arrived) const {
  return due_ ? lateness_of(comparable(arrived, *due_), *due_, assignment_) : Lateness{};
}

bool Calendar::is_closed(Moment now) const {
  const Lateness late = lateness(now);
  return late.days > 0 && (!assignment_.file["late"] || late.share_kept < 1e-9);
}

// Not at the deadline itself: the secret tests would be there to copy into late work.
Feedback Calendar::feedback(Moment now) const {
  const bool is_over = is_closed(now) && Calendar(assignment_, assignment_.due).is_closed(now);
  return is_over ? assignment_.online.feedback_after_due.value_or(assignment_.feedback) : assignment_.feedback;
}

Timestamp Calendar::local(Moment moment) const {
  const Timestamp stamp = moment.timestamp();
  return assignment_.timezone.empty() ? stamp : Timestamp{clock_in(stamp, assignment_.timezone)};
}

std::string Calendar::text(const Timestamp& stated) const {
  if (stated.offset) return deadline_text(stated);
  return fmt::format("{} ({})", deadline_text(stated),
                     assignment_.timezone.empty() ? "the server's time" : assignment_.timezone);
}

}  // namespace judge
