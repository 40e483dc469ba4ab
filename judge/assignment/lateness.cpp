#include "assignment/lateness.h"

namespace judge {

std::string Lateness::note() const {
  if (days == 0) return {};
  const std::string late = counted(static_cast<std::size_t>(days), "day") + " late";
  if (too_late) return late + " (past the last day, so 0)";
  return share_kept < 1 ? fmt::format("{} (-{}%)", late, decimal(100 * (1 - share_kept))) : late;
}

Lateness lateness_of(const Timestamp& submitted, const Timestamp& due, const Assignment& assignment) {
  if (assignment.timezone.empty() && submitted.offset.has_value() != due.offset.has_value()) {
    assignment.file["due"].fail(
        {"the deadline {} and the submission time {} cannot be compared, as only one has a zone", due.text(),
         submitted.text()},
        R"(add "timezone", as in "timezone: Europe/Berlin")");
  }
  // By the wall clock, so that each day ends at the deadline's hour even when the clocks change.
  const std::chrono::seconds past = clock_in(submitted, assignment.timezone) - end_in(due, assignment.timezone);
  return lateness_after(std::max<std::int64_t>(std::chrono::ceil<std::chrono::days>(past).count(), 0), assignment);
}

Lateness lateness_after(std::int64_t days, const Assignment& assignment) {
  Lateness lateness{.days = days};
  lateness.too_late = assignment.most_days && lateness.days > *assignment.most_days;
  lateness.share_kept =
      lateness.too_late ? 0 : std::max(0.0, 1 - assignment.share_per_day * static_cast<double>(lateness.days));
  return lateness;
}

}  // namespace judge
