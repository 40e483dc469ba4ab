#include "web/api.h"

#include "web/handing_in.h"
#include "web/seen_submission.h"

namespace judge {
namespace {

Json assignment_json(const Enrolment& enrolment) {
  const Assignment& assignment = enrolment.assignment();
  const std::optional<Timestamp>& due = enrolment.record().work.due;
  Json json{{"id", enrolment.edition->list.id},
            {"name", assignment.name},
            {"due", due ? Json(deadline_text(*due)) : Json()},
            {"timezone", assignment.timezone.empty() ? Json() : Json(assignment.timezone)}};
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const AssignedProblem& assigned = assignment.problems[i];
    json["problems"].push_back({{"id", assigned.problem.id},
                                {"name", assigned.problem.name},
                                {"points", rounded(enrolment.standing->cells[i].points)},
                                {"max_points", assigned.points},
                                {"submissions_left", enrolment.submissions_left(i)}});
  }
  return json;
}

}  // namespace

HttpResponse get_health(Visit& /*visit*/) { return json_response({{"status", "ok"}}); }

HttpResponse api_assignments(Visit& visit) {
  Json open = Json::array();
  for (const Enrolment& enrolment : visit.enrolments()) {
    if (visit.is_staff() || !enrolment.calendar.is_closed(visit.now())) open.push_back(assignment_json(enrolment));
  }
  return json_response({{"assignments", open}});
}

HttpResponse api_submit(Visit& visit) { return json_response({{"id", hand_in(visit)}}, Status::accepted); }

HttpResponse api_submission(Visit& visit) {
  const SeenSubmission seen(visit);
  constexpr std::array states{"queued", "running", "done"};
  return json_response({{"id", seen.stored.id},
                        {"state", states.at(static_cast<std::size_t>(seen.state()))},
                        {"ahead", seen.ahead()},
                        {"submitted", seen.stored.arrived.timestamp().text()},
                        {"result", seen.result()}});
}

}  // namespace judge
