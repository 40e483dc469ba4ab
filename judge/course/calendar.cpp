#include "course/calendar.h"

namespace judge {

std::string deadline_text(const Timestamp& due) {
  return Timestamp{due.clock + due.span, due.offset, due.span > 0s ? 59s : 0s}.text();
}

std::string span_text(std::chrono::seconds span) {
  const auto minutes = static_cast<std::size_t>(std::chrono::floor<std::chrono::minutes>(span).count());
  const auto both = [](const std::string& large, std::size_t count, const char* unit) {
    return count == 0 ? large : large + " " + counted(count, unit);
  };
  if (span >= 24h) return both(counted(minutes / 60 / 24, "day"), minutes / 60 % 24, "hour");
  if (span >= 1h) return both(counted(minutes / 60, "hour"), minutes % 60, "minute");
  return span >= 1min ? counted(minutes, "minute") : counted(static_cast<std::size_t>(span.count()), "second");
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
  return due_ ? lateness_of(comparable(arrived, *due_), *due_, assignment_, slip_days_) : Lateness{};
}

bool Calendar::is_closed(Moment now) const {
  const Lateness late = lateness(now);
  const Yaml& rule = assignment_.file["late"];
  const bool is_only_grace = rule["grace"] && rule.entries().size() == 1;
  return late.days > 0 && (!rule || is_only_grace || late.share_kept < 1e-9);
}

std::chrono::seconds Calendar::time_left(Moment now) const {
  const std::string& zone = assignment_.timezone;
  return utc_of({due_->clock + due_->span, due_->offset}, zone) - utc_of(comparable(now, *due_), zone);
}

Timestamp Calendar::local(Moment moment) const {
  const Timestamp stamp = moment.timestamp();
  return assignment_.timezone.empty() ? stamp : Timestamp{clock_in(stamp, assignment_.timezone)};
}

std::string Calendar::text(const Timestamp& stated) const {
  constexpr std::array weekdays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
  const std::chrono::weekday day(std::chrono::sys_days(std::chrono::floor<std::chrono::days>(stated.clock)));
  std::string date = fmt::format("{} {}", weekdays.at(day.c_encoding()), deadline_text(stated));
  if (stated.offset) return date;
  return fmt::format("{} ({})", date, assignment_.timezone.empty() ? "the server's time" : assignment_.timezone);
}

}  // namespace judge
