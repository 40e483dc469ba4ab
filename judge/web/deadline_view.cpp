#include "web/deadline_view.h"

namespace judge {

Json deadline_view(const AssignmentView& own, Moment now) {
  const Calendar& calendar = own.calendar;
  const Assignment& assignment = own.assignment();
  const StudentRecord& record = own.record();
  const std::optional<Timestamp>& due = record.work.due;
  const bool is_running = assignment.online.duration && record.has_started && !record.person.is_staff();
  Strings parts;
  if (const auto& opens = assignment.online.opens; !calendar.has_opened(now))
    parts.push_back(fmt::format("Opens {}.", calendar.text({opens->clock, opens->offset})));
  if (assignment.online.duration && !is_running)
    parts.push_back(fmt::format("You have {} from when you start.",
                                span_text(std::max(record.duration, *assignment.online.duration))));
  if (!due) {
    parts.emplace_back("There is no deadline.");
    return {{"text", join(parts, " ")}};
  }
  const std::chrono::seconds left = calendar.time_left(now);
  parts.push_back(fmt::format("{} {}{}{}.", is_running ? "Your time ends" : "Due", calendar.due_text(),
                              due == assignment.due || is_running ? "" : ", with your extension",
                              left >= 0s && !is_running ? ", in " + span_text(left) : ""));
  if (calendar.is_closed(now)) parts.emplace_back("It is closed.");
  return {{"text", join(parts, " ")}, {"seconds_left", is_running && left > 0s ? Json(left.count()) : Json()}};
}

Strings warnings_before_submit(const AssignmentView& own, std::size_t problem, Moment now) {
  if (own.record().person.is_staff() || own.calendar.is_closed(now)) return {};
  Strings warnings;
  const Lateness late = own.calendar.lateness(now);
  if (const std::int64_t more = late.slip_days - own.record().slip_days_spent; more > 0)
    warnings.push_back(fmt::format("Handing in now uses {} of your {}.", more,
                                   counted(static_cast<std::size_t>(own.standing->slip_days_left()), "slip day")));
  if (late.days > 0) warnings.push_back(fmt::format("Work handed in now is {}.", late.note()));
  const std::optional<StoredSubmission>& counted = own.record().problems[problem].counted;
  if (counted && counted->score != 0.0 && own.assignment().online.counts == Counts::latest) {
    const std::string earned = own.earned_by(*counted, problem);
    warnings.push_back(fmt::format("This replaces your last submission{}, and could lower your grade.",
                                   earned.empty() ? "" : ", which earns " + earned));
  }
  return warnings;
}

}  // namespace judge
