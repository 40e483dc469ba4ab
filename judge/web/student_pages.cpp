#include "web/student_pages.h"

#include "web/handing_in.h"

namespace judge {
namespace {

constexpr std::int64_t attempts_on_a_page = 10;

std::string deadline_line(const Enrolment& enrolment, Moment now) {
  const Calendar& calendar = enrolment.calendar;
  const std::optional<Timestamp>& due = enrolment.record().work.due;
  const std::string opens =
      calendar.has_opened(now)
          ? ""
          : fmt::format("Opens {}. ", calendar.text({enrolment.assignment().online.opens->clock,
                                                     enrolment.assignment().online.opens->offset}));
  if (!due) return opens + "There is no deadline.";
  const std::string line = fmt::format("{}Due {}{}.", opens, calendar.due_text(),
                                       due == enrolment.assignment().due ? "" : ", with your extension");
  if (calendar.is_closed(now)) return line + " It is closed.";
  return calendar.lateness(now).days == 0
             ? line
             : fmt::format("{} Work handed in now is {}.", line, calendar.lateness(now).note());
}

std::string allowance_line(const Enrolment& enrolment, std::size_t problem) {
  const std::optional<std::int64_t> left = enrolment.submissions_left(problem);
  return left ? counted(static_cast<std::size_t>(*left), "submission") + " left" : "";
}

Json assignment_card(const Enrolment& enrolment, Moment now) {
  const Assignment& assignment = enrolment.assignment();
  const std::vector<StudentStanding::Cell>& cells = enrolment.standing->cells;
  double so_far = 0;
  for (const StudentStanding::Cell& cell : cells) so_far += cell.points.value_or(0);
  Json card{{"name", assignment.name},
            {"path", enrolment.path()},
            {"deadline", deadline_line(enrolment, now)},
            {"total", points_of(so_far, assignment.total_points())}};
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const std::optional<StoredSubmission>& counted = enrolment.record().problems[i].counted;
    Strings remarks = cells[i].remarks;
    if (!counted) std::erase(remarks, no_program_remark);  // They may still hand one in.
    card["rows"].push_back({{"row", assignment.problems[i].problem.name},
                            {"link", enrolment.path_of(i)},
                            {"points", points_of(cells[i].points, assignment.problems[i].points)},
                            {"left", allowance_line(enrolment, i)},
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

Json form_view(const Visit& visit, const Enrolment& enrolment, std::size_t problem) {
  const ServedProblem& served = enrolment.edition->problems[problem];
  const OnlineRules& rules = enrolment.assignment().online;
  Json form{{"draft", key_for(visit.site.cookie, visit.caller->id, enrolment.path_of(problem))},
            {"code", visit.request.field("code")},
            {"own_input", visit.request.field("input")},
            {"can_paste", !served.paste_names.empty()},
            {"can_try_samples", served.has_samples()},
            {"can_try_input", served.own_input != nullptr},
            {"can_submit", visit.is_staff() || !enrolment.calendar.is_closed(visit.now())},
            {"left", allowance_line(enrolment, problem)},
            {"per_hour", rules.most_per_hour},
            {"which", rules.counts == OnlineRules::Counts::best ? "best" : "latest"},
            {"most_bytes", largest_http_body.count}};
  for (const auto& [name, label] : served.paste_names)
    form["languages"].push_back({{"name", name}, {"label", label}, {"chosen", name == visit.request.field("name")}});
  return form;
}

HttpResponse problem_page(const Visit& visit, const std::string& error) {
  const Enrolment enrolment = visit.enrolment();
  const std::size_t problem = visit.problem_in(*enrolment.edition);
  const ServedProblem& served = enrolment.edition->problems[problem];
  const AssignedProblem& assigned = enrolment.assignment().problems[problem];
  Json view{{"title", assigned.problem.name},
            {"assignment", enrolment.assignment().name},
            {"path", enrolment.path_of(problem)},
            {"deadline", deadline_line(enrolment, visit.now())},
            {"standing", points_of(enrolment.standing->cells[problem].points, assigned.points)},
            {"problem", served.statement},
            {"has_mathematics", served.has_mathematics},
            {"error", as_sentence(error)},
            {"form", form_view(visit, enrolment, problem)},
            {"history", attempts_view(visit, enrolment, problem)}};
  view["history"]["page"] = enrolment.path_of(problem) + "?";
  for (std::size_t i = 0; i < served.handouts.size(); ++i)
    view["handouts"].push_back({{"number", i}, {"name", served.handouts[i].filename().string()}});
  return visit.page("solve", view);
}

}  // namespace

Json attempts_view(const Visit& visit, const Enrolment& enrolment, std::size_t problem) {
  const AssignedProblem& assigned = enrolment.assignment().problems[problem];
  const SubmissionId before = parse_number<SubmissionId>(visit.request.field("before")).value_or(INT64_MAX);
  StoredSubmissions attempts =
      submissions_of(visit.database(), enrolment.record().person.id, enrolment.edition->list.id, assigned.problem.id,
                     StoredSubmission::Kind::graded, attempts_on_a_page + 1, before);
  Json view{{"any", !attempts.empty()}};
  if (std::ssize(attempts) > attempts_on_a_page) {
    attempts.pop_back();
    view["older"] = attempts.back().id;
  }
  const std::optional<StoredSubmission>& counted = enrolment.record().problems[problem].counted;
  for (const StoredSubmission& attempt : attempts) {
    view["attempts"].push_back({{"id", attempt.id},
                                {"when", enrolment.calendar.local(attempt.arrived).text()},
                                {"late", enrolment.calendar.lateness(attempt.arrived).note()},
                                {"code", attempt.verdict ? code_of(*attempt.verdict) : ""},
                                {"counts", counted && counted->id == attempt.id},
                                {"earned", enrolment.earned_by(attempt, problem)}});
  }
  return view;
}

HttpResponse get_home(Visit& visit) {
  Json view{{"title", "Assignments"}};
  for (const Enrolment& enrolment : visit.enrolments())
    view["assignments"].push_back(assignment_card(enrolment, visit.now()));
  return visit.page("home", view);
}

HttpResponse get_problem(Visit& visit) { return problem_page(visit, ""); }

HttpResponse get_handout(Visit& visit) {
  const Enrolment enrolment = visit.enrolment();
  const std::vector<fs::path>& handouts = enrolment.edition->problems[visit.problem_in(*enrolment.edition)].handouts;
  const std::size_t number = parse_number<std::size_t>(visit.parts.at(2)).value_or(handouts.size());
  if (number >= handouts.size()) throw not_found("file");
  return download(handouts[number].filename(), read_file(handouts[number], mebibytes(64)));
}

HttpResponse post_submission(Visit& visit) {
  try {
    return visit.redirect(fmt::format("/submissions/{}", hand_in(visit)));
  } catch (const HttpError& error) {
    HttpResponse again = problem_page(visit, fmt::format("nothing was handed in: {}", error.what()));
    again.status = error.status;
    return again;
  }
}

}  // namespace judge
