#include "web/student_pages.h"

#include "course/decisions.h"
#include "web/contest_pages.h"
#include "web/course_setup.h"
#include "web/deadline_view.h"
#include "web/handing_in.h"
#include "web/regrade_requests.h"
#include "web/solution_form.h"
#include "web/team_pages.h"

namespace judge {
namespace {

constexpr std::int64_t attempts_on_a_page = 10;

std::string allowance_line(const AssignmentView& own, std::size_t problem) {
  const std::optional<std::int64_t> left = own.submissions_left(problem);
  return left ? counted(static_cast<std::size_t>(*left), "submission") + " left" : "";
}

Json assignment_card(const RequestContext& context, const AssignmentView& own) {
  const Moment now = context.now();
  const Assignment& assignment = own.assignment();
  const std::vector<StudentStanding::Cell>& cells = own.standing->cells;
  double so_far = 0;
  for (const StudentStanding::Cell& cell : cells) so_far += cell.points.value_or(0);
  Json card{{"name", assignment.name},
            {"anchor", assignment.id},
            {"path", own.path()},
            {"is_on_staff", own.record().person.is_staff()},
            {"deadline", deadline_view(own, now)},
            {"total", points_of(own.hidden.results ? std::nullopt : std::optional(so_far), assignment.total_points())},
            {"held", own.hidden.results ? "Results and marks" : (own.hidden.marks ? "Marks" : "")},
            {"team", team_view(context, own)},
            {"slip_days", assignment.takes_slip_days && assignment.course.slip_days > 0 &&
                                  !own.record().person.is_staff() && !own.calendar.is_closed(now)
                              ? counted(static_cast<std::size_t>(own.standing->slip_days_left()), "slip day")
                              : ""},
            {"news", contest_news(context, own)},
            {"can_ask", may_ask_for_regrade(own)}};
  if (!own.record().has_started) {
    card["can_start"] = !own.calendar.is_closed(now);
    return card;
  }
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const std::optional<StoredSubmission>& counted = own.record().problems[i].counted;
    Strings remarks = cells[i].remarks;
    if (!counted) std::erase(remarks, no_program_remark);  // They may still hand one in.
    card["rows"].push_back({{"row", problem_title(assignment, i)},
                            {"link", own.path_of(i)},
                            {"points", points_of(cells[i].points, assignment.problems[i].points)},
                            {"left", allowance_line(own, i)},
                            {"remarks", remarks},
                            {"id", counted ? Json(counted->id) : Json()},
                            {"pending", own.hidden.results ? "held" : "waiting"},
                            {"code", counted && counted->verdict ? code_of(*counted->verdict) : ""}});
  }
  for (std::size_t i = 0; i < assignment.items.size(); ++i) {
    const StudentStanding::Cell& cell = cells[assignment.problems.size() + i];
    card["rows"].push_back({{"row", assignment.items[i].name},
                            {"points", points_of(cell.points, assignment.items[i].points)},
                            {"remarks", cell.remarks}});
  }
  return card;
}

Json form_view(const RequestContext& context, const AssignmentView& own, std::size_t problem) {
  const ServedProblem& served = own.version->problems[problem];
  const OnlineRules& rules = own.assignment().online;
  Json form{{"draft", key_for(context.site.cookie, context.caller->id, own.path_of(problem))},
            {"editor", editor_view(context, own, problem)},
            {"own_input", context.request.field("input")},

            {"can_try_samples", served.has_samples()},
            {"can_try_input", served.own_input != nullptr},
            {"can_submit",
             context.is_staff() || (!own.calendar.is_closed(context.now()) && own.submissions_left(problem) != 0)},
            {"warnings", warnings_before_submit(own, problem, context.now())},
            {"has_team", !own.record().teammates.empty()},
            {"left", allowance_line(own, problem)},
            {"per_hour", rules.most_per_hour},
            {"which", rules.counts == Counts::best ? "best" : "latest"},
            {"most_bytes", largest_http_body.count}};
  return form;
}

HttpResponse problem_page(const RequestContext& context, const std::string& error) {
  const AssignmentView own = context.assignment_view();
  const std::size_t problem = context.problem_in(*own.version);
  const ServedProblem& served = own.version->problems[problem];
  const AssignedProblem& assigned = own.assignment().problems[problem];
  Json view{{"title", problem_title(own.assignment(), problem)},
            {"news", contest_news(context, own)},
            {"assignment", own.assignment().name},
            {"path", own.path_of(problem)},
            {"deadline", deadline_view(own, context.now())},
            {"standing", points_of(own.standing->cells[problem].points, assigned.points)},
            {"problem", served.statement},
            {"rules", served.rules},
            {"has_editor", true},
            {"has_handouts", !served.handouts.empty()},
            {"has_mathematics", served.has_mathematics},
            {"error", as_sentence(error)},
            {"form", form_view(context, own, problem)},
            {"history", attempts_view(context, own, problem)}};
  view["history"]["page"] = own.path_of(problem) + "?";
  for (std::size_t i = 0; i < served.handouts.size(); ++i)
    view["handouts"].push_back({{"number", i}, {"name", served.handouts[i].name}});
  return context.live_page("solve", context.request.field("part") == "attempts" ? "own_attempts" : "submit_buttons",
                           view);
}

}  // namespace

Json attempts_view(const RequestContext& context, const AssignmentView& own, std::size_t problem) {
  const std::string& id = own.assignment().problems[problem].problem.id;
  const bool is_paged = context.request.field("of").empty() || context.request.field("of") == id;
  const SubmissionId before =
      parse_number<SubmissionId>(is_paged ? context.request.field("before") : "").value_or(INT64_MAX);
  StoredSubmissions attempts = own.attempts(context.database(), problem);
  std::erase_if(attempts, [&](const StoredSubmission& attempt) { return attempt.id >= before; });
  Json view{
      {"any", !attempts.empty()}, {"pending", own.hidden.results ? "held" : "waiting"}, {"of", percent_encoded(id)}};
  std::size_t number = attempts.size();
  view["is_waiting"] = std::ranges::count(attempts, Stage::waiting, &StoredSubmission::stage) > 0;
  if (std::ssize(attempts) > attempts_on_a_page) {
    attempts.resize(attempts_on_a_page);
    view["older"] = attempts.back().id;
  }
  const std::optional<StoredSubmission>& counted = own.record().problems[problem].counted;
  for (const StoredSubmission& attempt : attempts) {
    view["attempts"].push_back(
        {{"id", attempt.id},
         {"number", number--},
         {"when", own.calendar.local(attempt.arrived).text()},
         {"late", own.calendar.lateness(attempt.arrived).note()},
         {"by",
          attempt.person == own.record().person.id ? "" : person_with_id(context.database(), attempt.person).login},
         {"code", attempt.verdict ? code_of(*attempt.verdict) : ""},
         {"counts", counted && counted->id == attempt.id &&
                        !(own.hidden.results && own.assignment().online.counts == Counts::best)},
         {"earned", own.earned_by(attempt, problem)}});
  }
  return view;
}

HttpResponse get_home(RequestContext& context) {
  Json view{{"title", "Assignments"}};
  std::string last_course;
  for (const AssignmentView& own : context.assignment_views()) {
    Json& card = view["assignments"].emplace_back(assignment_card(context, own));
    const std::shared_ptr<ServedAssignment> served = context.site.course.find(own.assignment().id);
    if (!served || std::exchange(last_course, served->listed.course) == served->listed.course) continue;
    card["course"] = served->listed.course.empty() ? "Other assignments" : served->listed.course_name;
    if (!served->listed.course.empty()) card["term"] = "/courses/" + percent_encoded(served->listed.course);
  }
  view.update({{"can_open", context.may(Permission::open_course)}, {"once", random_token()}});
  for (const Enrolment& role : context.roles) {
    const ServedCourses& served = context.site.course;
    if (role.role == CourseRole::teacher &&
        (HostedCourse::find(served.folder, role.course) || !served.assignments_of(role.course).empty()))
      view["taught"].push_back(
          {{"name", course_name(served, role.course)}, {"setup", course_path(role.course) + "/setup"}});
  }
  view["can_share"] = !context.is_vouched && !context.form_token.empty() && context.mount.prefix.empty();
  return context.page("home", view);
}

HttpResponse get_problem(RequestContext& context) { return problem_page(context, ""); }

HttpResponse get_problem_again(RequestContext& context) {
  const AssignmentView own = context.assignment_view();
  return context.redirect(own.path_of(context.problem_in(*own.version)));
}

HttpResponse post_start(RequestContext& context) {
  const AssignmentView own = context.view_before_start();
  if (!own.assignment().online.duration)
    throw HttpError(Status::bad_request, "this assignment is not timed", "just open it");
  if (!own.record().has_started && own.calendar.is_closed(context.now()))
    throw HttpError(Status::forbidden, "the assignment is closed", "ask your teacher for an extension");
  Database& database = context.database();
  database.write([&] {
    if (!own.record().person.is_staff() &&
        !standing_now(database, own.version->list, own.record()).contains({Change::Kind::start, ""}))
      record_decision(database, own.version->list, own.record(),
                      {.made = context.now(), .kind = Change::Kind::start, .value = "started"}, context.caller->login);
  });
  if (!context.is_api()) return context.redirect(own.path_of(0));
  const AssignmentView running = context.view_of(own.version, person_with_id(database, context.caller->id));
  const std::optional<Timestamp>& due = running.record().work.due;
  return json_response({{"due", due ? Json(deadline_text(*due)) : Json()},
                        {"seconds_left", due ? Json(running.calendar.time_left(context.now()).count()) : Json()}});
}

HttpResponse get_handout(RequestContext& context) {
  const AssignmentView own = context.assignment_view();
  const std::vector<Handout>& handouts = own.version->problems[context.problem_in(*own.version)].handouts;
  const std::size_t number = parse_number<std::size_t>(context.parts.at(2)).value_or(handouts.size());
  if (number >= handouts.size()) throw not_found("file");
  return download(handouts[number].path.filename(), read_file(handouts[number].path, mebibytes(64)));
}

HttpResponse post_submission(RequestContext& context) {
  try {
    const std::string page = fmt::format("/submissions/{}", hand_in(context));
    if (!context.wants_json()) return context.redirect(page);
    const AssignmentView own = context.assignment_view();
    return json_response(
        {{"page", context.base() + page}, {"editor", editor_view(context, own, context.problem_in(*own.version))}});
  } catch (const HttpError& error) {
    if (context.wants_json()) throw;
    HttpResponse again = problem_page(context, fmt::format("nothing was handed in: {}", error.what()));
    again.status = error.status;
    return again;
  }
}

}  // namespace judge
