#include "base/text/unicode.h"
#include "course/line_comments.h"
#include "course/store/judgings.h"
#include "report/html.h"
#include "report/text.h"
#include "web/seen_submission.h"
#include "web/source_view.h"
#include "web/student_pages.h"

namespace judge {
namespace {

constexpr std::size_t longest_input_shown = 200'000;

std::string state_line(const SeenSubmission& seen) {
  if (seen.stored.stage == Stage::done) return "";
  if (seen.stored.stage == Stage::failed)
    return "It will be judged again. Until then it has no grade, and uses up no submission.";
  if (seen.stored.stage == Stage::explaining) return "Looking for the cause…";
  if (seen.stored.stage == Stage::regrade_failed)
    return "The judge could not regrade it, and will try again. This result stands.";
  if (seen.stored.is_regraded()) return "It is being regraded…";
  if (seen.state() == SeenSubmission::State::running) return "Judging…";
  return fmt::format("It is stored, and number {} in the queue.", seen.ahead().value_or(0) + 1);
}

Json withheld_view(const Result& samples) {
  Json view{{"state", "It is handed in. Its result is held until your teacher publishes it."}};
  if (samples.verdict != Verdict::AC) view["result"] = result_view(samples, {});
  for (const TestResult& test : samples.tests)
    view["chips"].push_back({{"code", code_of(test.verdict)}, {"test", test.name}});
  return view;
}

// Those on its lines, and the others.
std::pair<std::vector<LineNote>, Strings> comments_on(const SeenSubmission& seen) {
  std::pair<std::vector<LineNote>, Strings> found;
  for (const LineComment& comment : line_comments_in(seen.own.record().decisions)) {
    if (comment.submission != seen.stored.id) continue;
    comment.note.file.empty() ? found.second.push_back(comment.note.text) : found.first.push_back(comment.note);
  }
  return found;
}

// A problem may count its own points, but a student is shown only the assignment's.
Result on_one_scale(Result result, const SeenSubmission& seen) {
  const double own_most = result.groups.empty() ? 0 : result.groups.back().most.value_or(0);
  if (seen.stored.is_trial() || !seen.problem) result.groups.clear();
  const double factor =
      result.groups.empty() || own_most <= 0 ? 1 : seen.own.assignment().problems[*seen.problem].points / own_most;
  for (GroupResult& group : result.groups) {
    group.points *= factor;
    if (group.most) *group.most *= factor;
  }
  result.points.reset();
  return result;
}

std::string title_of(Database& database, const SeenSubmission& seen) {
  if (seen.stored.is_trial())
    return seen.stored.kind == StoredSubmission::Kind::samples ? "Trial on the samples" : "Trial on your input";
  const auto is_no_later = [&](const StoredSubmission& attempt) { return attempt.id <= seen.stored.id; };
  const auto number = seen.problem ? std::ranges::count_if(seen.own.attempts(database, *seen.problem), is_no_later) : 0;
  return number == 0 ? "An earlier attempt" : fmt::format("Attempt {}", number);
}

// A failing input that is shown whole can be run again, and a trial shows standard error even where it passes.
void add_debugging_aids(const Result& result, const SeenSubmission& seen, Json& view) {
  for (const TestResult& test : seen.stored.is_trial() ? result.tests : std::vector<TestResult>{}) {
    if (test.verdict == Verdict::AC && !trim(test.texts->errors).empty())
      view["errors"].push_back({{"of", test.name}, {"text", test.texts->errors}});
  }
  const FailingInput* failing = best_failing_input(result);
  if (failing != nullptr && !failing->input.ends_with("...") && seen.problem &&
      seen.own.version->problems[*seen.problem].own_input != nullptr)
    view["retry"] = {{"input", failing->input}, {"action", seen.own.path_of(*seen.problem)}, {"again", seen.stored.id}};
}

Json live_view(const SeenSubmission& seen) {
  const StoredSubmission& stored = seen.stored;
  if (seen.is_withheld() && stored.verdict && stored.verdict != Verdict::JE) return withheld_view(*seen.result());
  // In milliseconds; one who is far back in the queue need not ask often.
  const std::size_t pause = stored.stage == Stage::failed || stored.stage == Stage::regrade_failed
                                ? 10'000
                                : std::min<std::size_t>(400 + 50 * seen.ahead().value_or(0), 3000);
  Json view{{"state", state_line(seen)}, {"pause", stored.stage == Stage::done ? Json() : Json(pause)}};
  const std::optional<Result> result = seen.result();
  for (const Verdict verdict : result ? std::vector<Verdict>{} : seen.finished_tests())
    view["chips"].push_back({{"code", code_of(verdict)}});
  if (!result) return view;
  add_debugging_aids(*result, seen, view);
  if (stored.kind == StoredSubmission::Kind::own_input && result->verdict == Verdict::AC) {
    view["ran"] = {{"output", result->tests.at(0).texts->output},
                   {"usage", to_string(result->tests.at(0).cpu)},
                   {"remark", result->hints.at(0).text}};
    return view;
  }
  view["result"] = result_view(on_one_scale(*result, seen), {});
  for (const TestResult& test : result->tests)
    view["chips"].push_back({{"code", code_of(test.verdict)}, {"test", test.name}});
  if (!seen.problem) return view;
  view["earned"] = seen.own.earned_by(stored, *seen.problem);
  const std::optional<StoredSubmission>& counted = seen.own.record().problems[*seen.problem].counted;
  const std::vector<PointsStep>& steps = seen.own.standing->cells[*seen.problem].steps;
  const bool is_plain = steps.size() == 1 && !seen.own.record().problems[*seen.problem].points &&
                        !seen.own.record().work.has_points_for(*seen.problem);
  if (!counted || counted->id != stored.id || is_plain) return view;
  for (const PointsStep& step : steps)
    view["steps"].push_back(
        {{"what", step.what}, {"amount", (step.amount < 0 ? "-" : "") + points_text(std::abs(step.amount))}});
  return view;
}

}  // namespace

HttpResponse get_submission(RequestContext& context) {
  const SeenSubmission seen(context);
  const StoredSubmission& stored = seen.stored;
  const AssignmentView& own = seen.own;
  Json view = live_view(seen);
  view["title"] = title_of(context.database(), seen);
  view["is_beside_code"] = context.request.field("part") == "beside";
  if (stored.person != context.caller->id) view.erase("retry");
  if (context.wants_only_the_live_part()) return context.page("judged", view);
  view.update({{"id", stored.id},
               {"is_trial", stored.is_trial()},
               {"can_rejudge", !stored.is_trial() && context.may(Permission::teach)},
               {"assignment", own.assignment().name},
               {"problem_name", seen.problem ? own.assignment().problems[*seen.problem].problem.name : stored.problem},
               {"path", seen.problem ? own.path_of(*seen.problem) : "/"},
               {"when", own.calendar.text(own.calendar.local(stored.arrived))},
               {"late", stored.is_trial() ? "" : own.calendar.lateness(stored.arrived).note()},
               {"own_input", clipped(input_of(context.database(), stored.id), longest_input_shown)}});
  const auto [on_lines, others] = comments_on(seen);
  view["comments"] = others;
  if (seen.problem)
    view["sources"] = sources_view(context.database(), *own.version, stored.id, *seen.problem, seen.result(), on_lines);
  if (context.is_staff()) view["machine"] = machine_of(context.database(), stored.id);
  if (context.is_staff() && !own.record().person.is_staff()) {
    const StudentWork& work = own.record().work;
    view["author"] = {{"name", work.name.empty() ? work.id : work.name},
                      {"page", student_path(stored.assignment, work.id)}};
  }
  for (const NamedFile& file : files_of(context.database(), stored.id))
    view["uploads"].push_back({{"number", view["uploads"].size()}, {"name", file.name}});
  return context.page("submission", view);
}

HttpResponse get_submitted_file(RequestContext& context) {
  std::vector<NamedFile> files = files_of(context.database(), SeenSubmission(context).stored.id);
  const std::size_t number = parse_number<std::size_t>(context.parts.at(1)).value_or(files.size());
  if (number >= files.size()) throw not_found("file");
  return download(fs::path(files[number].name).filename(), std::move(files[number].content));
}

}  // namespace judge
