#include "web/api.h"

#include "course/store/judgings.h"
#include "web/handing_in.h"
#include "web/seen_submission.h"

namespace judge {
namespace {

Json assignment_json(const AssignmentView& own) {
  const Assignment& assignment = own.assignment();
  const std::optional<Timestamp>& due = own.record().work.due;
  Json json{{"id", own.version->list.id},
            {"name", assignment.name},
            {"due", due ? Json(deadline_text(*due)) : Json()},
            {"timezone", assignment.timezone.empty() ? Json() : Json(assignment.timezone)}};
  json["problems"] = Json::array();
  if (assignment.online.duration)
    json.update({{"duration_s", own.record().duration.count()}, {"started", own.record().has_started}});
  for (std::size_t i = 0; i < assignment.problems.size() && own.record().has_started; ++i) {
    const AssignedProblem& assigned = assignment.problems[i];
    json["problems"].push_back({{"id", assigned.problem.id},
                                {"name", assigned.problem.name},
                                {"points", rounded(own.standing->cells[i].points)},
                                {"max_points", assigned.points},
                                {"submissions_left", own.submissions_left(i)}});
  }
  return json;
}

}  // namespace

// The cause may name the server's files, so only its log has that.
HttpResponse get_health(RequestContext& context) {
  if (context.site.workers.fault().empty()) return json_response({{"status", "ok"}});
  return json_response({{"status", "failing"}, {"error", "the server cannot judge; its log says why"}},
                       Status::unavailable);
}

HttpResponse api_assignments(RequestContext& context) {
  Json open = Json::array();
  for (const AssignmentView& own : context.assignment_views()) {
    if (own.record().person.is_staff() || !own.calendar.is_closed(context.now())) open.push_back(assignment_json(own));
  }
  return json_response({{"assignments", open}});
}

HttpResponse api_submit(RequestContext& context) { return json_response({{"id", hand_in(context)}}, Status::accepted); }

HttpResponse api_submission(RequestContext& context) {
  const SeenSubmission seen(context);
  constexpr std::array states{"queued", "running", "done"};
  Json result = seen.result();
  if (seen.is_withheld() && !result.is_null()) {
    result.update({{"score", nullptr}, {"held", true}});
    if (result["verdict"] == "AC") result["verdict"] = nullptr;
  }
  Json answer{{"id", seen.stored.id},
              {"state", states.at(static_cast<std::size_t>(seen.state()))},
              {"ahead", seen.ahead()},
              {"submitted", seen.stored.arrived.timestamp().text()},
              {"result", result}};
  if (context.is_staff()) answer["machine"] = machine_of(context.database(), seen.stored.id);
  return json_response(answer);
}

}  // namespace judge
