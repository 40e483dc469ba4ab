#include "assignment/lateness.h"

namespace judge {

namespace {

Lateness with_share(Lateness late, const Assignment& assignment) {
  late.too_late = assignment.most_days && late.days > *assignment.most_days;
  const double lost = assignment.share_per_day * static_cast<double>(late.days) +
                      assignment.share_per_hour * static_cast<double>(late.hours);
  late.share_kept = late.too_late ? 0 : std::max(0.0, 1 - lost);
  return late;
}

// Hours are those that pass. Days go by the wall clock, so that each ends at the deadline's hour when the clocks
// change.
Lateness plain_lateness(const Timestamp& submitted, const Timestamp& due, const Assignment& assignment) {
  const std::string& zone = assignment.timezone;
  const std::chrono::seconds past =
      utc_of(submitted, zone) - utc_of({due.clock + due.span, due.offset}, zone) - assignment.grace;
  const std::chrono::seconds on_the_wall = clock_in(submitted, zone) - end_in(due, zone) - assignment.grace;
  if (past <= 0s) return {};
  const std::int64_t hours = std::chrono::ceil<std::chrono::hours>(past).count();
  return with_share({.days = std::max<std::int64_t>(std::chrono::ceil<std::chrono::days>(on_the_wall).count(), 1),
                     .hours = assignment.share_per_hour > 0 ? hours : 0},
                    assignment);
}

}  // namespace

std::string Lateness::note() const {
  std::string slipped = slip_days == 0 ? "" : counted(static_cast<std::size_t>(slip_days), "slip day");
  if (days == 0) return slipped;
  const std::string late =
      (slipped.empty() ? "" : slipped + ", and then ") +
      (hours > 0 ? counted(static_cast<std::size_t>(hours), "hour") : counted(static_cast<std::size_t>(days), "day")) +
      " late";
  if (too_late) return late + " (past the last day, so 0)";
  return share_kept < 1 ? fmt::format("{} (-{}%)", late, decimal(100 * (1 - share_kept))) : late;
}

Timestamp days_after(const Timestamp& due, std::chrono::days days, const Assignment& assignment) {
  if (assignment.timezone.empty()) return {due.clock + days, due.offset, due.span};
  return {clock_in(due, assignment.timezone) + days, std::nullopt, due.span};
}

const Timestamp& later_of(const Timestamp& one, const Timestamp& other, const Assignment& assignment) {
  return end_in(other, assignment.timezone) > end_in(one, assignment.timezone) ? other : one;
}

Lateness lateness_of(const Timestamp& submitted, const Timestamp& due, const Assignment& assignment,
                     std::int64_t slip_days) {
  if (assignment.timezone.empty() && submitted.offset.has_value() != due.offset.has_value()) {
    assignment.file["due"].fail(
        {"the deadline {} and the submission time {} cannot be compared, as only one has a zone", due.text(),
         submitted.text()},
        R"(add "timezone", as in "timezone: Europe/Berlin")");
  }
  const Lateness plain = plain_lateness(submitted, due, assignment);
  const std::int64_t spent = assignment.takes_slip_days ? std::min(plain.days, slip_days) : 0;
  if (spent == 0) return plain;
  Lateness rest = plain_lateness(submitted, days_after(due, std::chrono::days(spent), assignment), assignment);
  rest.slip_days = spent;
  return rest.share_kept < 1e-9 ? plain : rest;
}

Lateness lateness_after(std::int64_t days, const Assignment& assignment) {
  return with_share({.days = days, .hours = assignment.share_per_hour > 0 ? days * 24 : 0}, assignment);
}

}  // namespace judge
