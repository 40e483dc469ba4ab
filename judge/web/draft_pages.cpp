#include "web/draft_pages.h"

#include "course/hosted/problem_upload.h"
#include "course/hosted/typed_problem.h"
#include "web/course_setup.h"
#include "web/forms.h"
#include "web/staff_actions.h"

namespace judge {
namespace {

using CheckTask = DraftChecks::Task;

constexpr std::array task_titles{"Making a problem of your tests",
                                 "Writing the answers",
                                 "Drafting the input's grammar",
                                 "Generating tests",
                                 "Adding the tests that catch missed bugs",
                                 "Verifying",
                                 "Planting bugs, to see what the tests miss"};
constexpr std::array state_titles{"waiting", "running", "done", "needs a look"};

Json draft_problem_view(const RequestContext& context, const Draft& draft, const std::string& problem, bool& is_busy) {
  const fs::path folder = draft.problem_folder(problem);
  Json view{{"problem", problem}, {"is_typed", TypedProblem::read(folder).has_value()}};
  bool has_planted = false;
  for (const DraftChecks::Step& step : context.site.checks.steps_for(draft, problem)) {
    view["steps"].push_back({{"task", task_titles.at(static_cast<std::size_t>(step.task))},
                             {"state", state_titles.at(static_cast<std::size_t>(step.state))},
                             {"has_failed", step.state == DraftChecks::Step::State::failed},
                             {"output", trim(step.output)}});
    is_busy |= !step.is_over();
    has_planted |= step.task == CheckTask::plant_bugs;
    if (step.task == CheckTask::plant_bugs) view["misses_bugs"] = step.state == DraftChecks::Step::State::failed;
  }
  view["can_plant"] = !has_planted;
  view["can_generate"] = fs::exists(folder / "judge.yaml") && contains(read_file(folder / "judge.yaml"), "tests: []");
  return view;
}

// Those that the caller teaches, in any course.
std::vector<std::shared_ptr<ServedAssignment>> own_assignments(const RequestContext& context) {
  std::vector<std::shared_ptr<ServedAssignment>> own;
  for (const Enrolment& role : enrolments_of(context.database(), context.caller->id)) {
    if (role.is_active && role.role == CourseRole::teacher)
      append(own, context.site.course.assignments_of(role.course));
  }
  return own;
}

HttpResponse draft_page(const RequestContext& context, const std::string& error) {
  const Draft draft = named_draft(context);
  Json view{{"title", draft.keys().value("name", draft.id)},
            {"course", course_name(context.site.course, draft.course.id)},
            {"course_path", course_path(draft.course.id)},
            {"path", draft_path(draft)},
            {"error", as_sentence(draft.course.tidy(error))},
            {"is_published", draft.is_published()},
            {"settings", draft_settings_view(draft, context.request)},
            {"most_bytes", largest_package_upload.count},
            {"most", to_string(largest_package_upload)}};
  const DraftChecks::Outlook outlook = context.site.checks.outlook_for(draft);
  bool is_busy = !outlook.is_ready;
  for (const std::string& problem : draft.problem_ids())
    view["problems"].push_back(draft_problem_view(context, draft, problem, is_busy));
  view.update({{"has_problems", view.contains("problems")},
               {"is_busy", is_busy},
               {"is_ready", outlook.is_ready},
               {"mistake", outlook.mistake},
               {"signature", outlook.signature},
               {"moving", outlook.changes.empty() ? "" : counted(outlook.changes.size(), "student")}});
  for (const GradeChange& change : outlook.changes)
    view["changes"].push_back({{"name", change.name.empty() ? change.student : change.name},
                               {"before", points_text(change.before)},
                               {"after", change.after ? points_text(change.after) : "what the regrade gives"}});
  for (const std::shared_ptr<ServedAssignment>& served : own_assignments(context)) {
    const std::shared_ptr<AssignmentVersion> version = served->current();
    for (const AssignedProblem& assigned : version->assignment.problems)
      view["others"].push_back({{"which", served->id + "/" + assigned.problem.id},
                                {"label", fmt::format("{} ({}, {})", assigned.problem.name, version->assignment.name,
                                                      served->listed.course_name)}});
  }
  view["has_others"] = view.contains("others");
  return context.live_page("draft", "draft_checks", view);
}

void add_upload(const RequestContext& context, const Draft& draft) {
  const TempDir scratch;
  const std::vector<fs::path> found = unpack_upload(context.request.files, scratch);
  const std::string replaced = context.request.field("problem");
  const Fd no_edits = context.site.course.folder.lock_courses();
  if (!replaced.empty() && (found.size() != 1 || !has(draft.problem_ids(), replaced)))
    throw InputError(nowhere, "only one problem can take the place of one that is there",
                     "send one, or add them as new");
  for (const fs::path& problem : found)
    draft.put_problem(replaced.empty() ? draft.unused_problem_id(problem.filename()) : replaced, problem);
}

void add_picked(const RequestContext& context, const Draft& draft) {
  for (const std::shared_ptr<ServedAssignment>& served : own_assignments(context)) {
    const std::shared_ptr<AssignmentVersion> version = served->current();
    for (const AssignedProblem& assigned : version->assignment.problems) {
      if (served->id + "/" + assigned.problem.id == context.request.field("which"))
        return draft.put_problem(draft.unused_problem_id(assigned.problem.id), assigned.problem.folder);
    }
  }
  throw not_found("problem");
}

// The teacher has seen whose grade this changes, so it is regraded at once.
void publish_draft(const RequestContext& context, const Draft& draft) {
  const DraftChecks::Outlook outlook = context.site.checks.outlook_for(draft);
  Fd no_edits = context.site.course.folder.lock_courses();
  if (!outlook.is_ready || !outlook.mistake.empty() || outlook.signature != context.request.field("signature") ||
      outlook.signature != draft.signature())
    throw HttpError(Status::conflict, "the draft has changed since you looked, so it was not published",
                    "look at it again");
  draft.publish(context.database());
  no_edits.close();
  record_setup(context, draft.course.id, "published " + draft.id);
  take_up_edits(context, draft.course.id);
  if (const std::shared_ptr<ServedAssignment> served = context.site.course.find(draft.id))
    start_regrade(context, *served->current());
}

HttpResponse change_draft(const RequestContext& context) {
  static const std::map<std::string, CheckTask> tasks{
      {"generate", CheckTask::add_tests}, {"catch", CheckTask::add_catching_tests}, {"plant", CheckTask::plant_bugs}};
  const Draft draft = named_draft(context);
  const std::string action = context.request.field("do");
  const std::string problem = context.request.field("problem");
  if (action == "upload") add_upload(context, draft);
  if (action == "publish") publish_draft(context, draft);
  if (tasks.contains(action) && has(draft.problem_ids(), problem))
    context.site.checks.ask_for(tasks.at(action), draft, problem);
  Fd no_edits = context.site.course.folder.lock_courses();
  if (action == "save") save_draft_settings(draft, context.request);
  if (action == "pick") add_picked(context, draft);
  if (action == "remove") draft.remove_problem(problem);
  if (action == "discard") draft.discard();
  if (action == "withdraw") {
    draft.withdraw(context.database());
    no_edits.close();
    record_setup(context, draft.course.id, "withdrew " + draft.id);
    take_up_edits(context, draft.course.id);
  }
  return context.redirect(draft.exists() ? draft_path(draft) : course_path(draft.course.id) + "/setup");
}

}  // namespace

Draft named_draft(const RequestContext& context) {
  Draft draft{hosted_course(context), context.parts.at(1)};
  if (!draft.exists())
    throw HttpError(Status::not_found, "there is no such draft", "it may have been published or discarded");
  return draft;
}

std::string draft_path(const Draft& draft) { return course_path(draft.course.id) + "/drafts/" + draft.id; }

HttpResponse get_draft(RequestContext& context) { return draft_page(context, ""); }

HttpResponse post_draft(RequestContext& context) {
  return or_page_again([&] { return change_draft(context); }, std::bind_front(draft_page, std::cref(context)));
}

}  // namespace judge
