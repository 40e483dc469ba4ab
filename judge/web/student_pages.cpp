#include "web/student_pages.h"

#include "web/handing_in.h"

namespace judge {
namespace {

constexpr std::int64_t attempts_on_a_page = 10;

std::string deadline_line(const AssignmentView& own, Moment now) {
  const Calendar& calendar = own.calendar;
  const std::optional<Timestamp>& due = own.record().work.due;
  const std::string opens =
      calendar.has_opened(now)
          ? ""
          : fmt::format("Opens {}. ",
                        calendar.text({own.assignment().online.opens->clock, own.assignment().online.opens->offset}));
  if (!due) return opens + "There is no deadline.";
  const std::string line = fmt::format("{}Due {}{}.", opens, calendar.due_text(),
                                       due == own.assignment().due ? "" : ", with your extension");
  if (calendar.is_closed(now)) return line + " It is closed.";
  return calendar.lateness(now).days == 0
             ? line
             : fmt::format("{} Work handed in now is {}.", line, calendar.lateness(now).note());
}

std::string allowance_line(const AssignmentView& own, std::size_t problem) {
  const std::optional<std::int64_t> left = own.submissions_left(problem);
  return left ? counted(static_cast<std::size_t>(*left), "submission") + " left" : "";
}

Json assignment_card(const AssignmentView& own, Moment now) {
  const Assignment& assignment = own.assignment();
  const std::vector<StudentStanding::Cell>& cells = own.standing->cells;
  double so_far = 0;
  for (const StudentStanding::Cell& cell : cells) so_far += cell.points.value_or(0);
  Json card{{"name", assignment.name},
            {"path", own.path()},
            {"is_on_staff", own.record().person.is_staff()},
            {"deadline", deadline_line(own, now)},
            {"total", points_of(so_far, assignment.total_points())}};
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const std::optional<StoredSubmission>& counted = own.record().problems[i].counted;
    Strings remarks = cells[i].remarks;
    if (!counted) std::erase(remarks, no_program_remark);  // They may still hand one in.
    card["rows"].push_back({{"row", assignment.problems[i].problem.name},
                            {"link", own.path_of(i)},
                            {"points", points_of(cells[i].points, assignment.problems[i].points)},
                            {"left", allowance_line(own, i)},
                            {"remarks", remarks},
                            {"id", counted ? Json(counted->id) : Json()},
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
            {"code", context.request.field("code")},
            {"own_input", context.request.field("input")},
            {"can_paste", !served.paste_names.empty()},
            {"can_try_samples", served.has_samples()},
            {"can_try_input", served.own_input != nullptr},
            {"can_submit", context.is_staff() || !own.calendar.is_closed(context.now())},
            {"left", allowance_line(own, problem)},
            {"per_hour", rules.most_per_hour},
            {"which", rules.counts == Counts::best ? "best" : "latest"},
            {"most_bytes", largest_http_body.count}};
  for (const auto& [name, label] : served.paste_names)
    form["languages"].push_back({{"name", name}, {"label", label}, {"chosen", name == context.request.field("name")}});
  return form;
}

HttpResponse problem_page(const RequestContext& context, const std::string& error) {
  const AssignmentView own = context.assignment_view();
  const std::size_t problem = context.problem_in(*own.version);
  const ServedProblem& served = own.version->problems[problem];
  const AssignedProblem& assigned = own.assignment().problems[problem];
  Json view{{"title", assigned.problem.name},
            {"assignment", own.assignment().name},
            {"path", own.path_of(problem)},
            {"deadline", deadline_line(own, context.now())},
            {"standing", points_of(own.standing->cells[problem].points, assigned.points)},
            {"problem", served.statement},
            {"has_mathematics", served.has_mathematics},
            {"error", as_sentence(error)},
            {"form", form_view(context, own, problem)},
            {"history", attempts_view(context, own, problem)}};
  view["history"]["page"] = own.path_of(problem) + "?";
  for (std::size_t i = 0; i < served.handouts.size(); ++i)
    view["handouts"].push_back({{"number", i}, {"name", served.handouts[i].filename().string()}});
  return context.page("solve", view);
}

}  // namespace

Json attempts_view(const RequestContext& context, const AssignmentView& own, std::size_t problem) {
  const AssignedProblem& assigned = own.assignment().problems[problem];
  const SubmissionId before = parse_number<SubmissionId>(context.request.field("before")).value_or(INT64_MAX);
  StoredSubmissions attempts =
      submissions_of(context.database(), own.record().person.id, own.version->list.id, assigned.problem.id,
                     StoredSubmission::Kind::graded, attempts_on_a_page + 1, before);
  Json view{{"any", !attempts.empty()}};
  if (std::ssize(attempts) > attempts_on_a_page) {
    attempts.pop_back();
    view["older"] = attempts.back().id;
  }
  const std::optional<StoredSubmission>& counted = own.record().problems[problem].counted;
  for (const StoredSubmission& attempt : attempts) {
    view["attempts"].push_back({{"id", attempt.id},
                                {"when", own.calendar.local(attempt.arrived).text()},
                                {"late", own.calendar.lateness(attempt.arrived).note()},
                                {"code", attempt.verdict ? code_of(*attempt.verdict) : ""},
                                {"counts", counted && counted->id == attempt.id},
                                {"earned", own.earned_by(attempt, problem)}});
  }
  return view;
}

HttpResponse get_home(RequestContext& context) {
  Json view{{"title", "Assignments"}};
  std::string last_course;
  for (const AssignmentView& own : context.assignment_views()) {
    Json& card = view["assignments"].emplace_back(assignment_card(own, context.now()));
    const std::shared_ptr<ServedAssignment> served = context.site.course.find(own.assignment().id);
    if (served && std::exchange(last_course, served->listed.course) != served->listed.course)
      card["course"] = served->listed.course.empty() ? "Other assignments" : served->listed.course_name;
  }
  view["can_share"] = !context.is_vouched && !context.form_token.empty();
  return context.page("home", view);
}

HttpResponse get_problem(RequestContext& context) { return problem_page(context, ""); }

HttpResponse get_handout(RequestContext& context) {
  const AssignmentView own = context.assignment_view();
  const std::vector<fs::path>& handouts = own.version->problems[context.problem_in(*own.version)].handouts;
  const std::size_t number = parse_number<std::size_t>(context.parts.at(2)).value_or(handouts.size());
  if (number >= handouts.size()) throw not_found("file");
  return download(handouts[number].filename(), read_file(handouts[number], mebibytes(64)));
}

HttpResponse post_submission(RequestContext& context) {
  try {
    return context.redirect(fmt::format("/submissions/{}", hand_in(context)));
  } catch (const HttpError& error) {
    HttpResponse again = problem_page(context, fmt::format("nothing was handed in: {}", error.what()));
    again.status = error.status;
    return again;
  }
}

}  // namespace judge
