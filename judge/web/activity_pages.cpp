#include "base/text/unicode.h"
#include "course/store/judgings.h"
#include "web/metrics.h"
#include "web/staff_pages.h"

namespace judge {
namespace {

constexpr std::size_t most_rows = 100;

std::string tick_text(const Change& change) {
  const std::string_view item = first_line(change.target);
  const std::string key = change.target.substr(item.size() + 1);
  if (key.empty()) return fmt::format("{} marking {}", change.value.empty() ? "reopened" : "finished", item);
  const std::string entry = change.comment.empty() ? "an entry" : "this entry";
  return fmt::format("{} {} of the rubric of {}", change.value.empty() ? "took back" : "ticked", entry, item);
}

std::string change_text(const Change& change) {
  const bool is_undone = change.value.empty();
  switch (change.kind) {
    case Change::Kind::extension:
      return is_undone ? "took the extension back" : "extended the deadline to " + change.value;
    case Change::Kind::mark:
      if (is_undone && !change.comment.empty()) return "commented on " + change.target;
      return is_undone ? fmt::format("left {} with no mark", change.target)
                       : fmt::format("marked {}: {}", change.target, change.value);
    case Change::Kind::points:
      return is_undone ? fmt::format("gave {} the judge's points again", change.target)
                       : fmt::format("set the points of {} to {}", change.target, change.value);
    case Change::Kind::link:
      return change.target.empty() ? "issued a new link" : "issued a staff link to " + change.target;
    case Change::Kind::enrolment:
      return is_undone ? "removed " + change.target : fmt::format("made {} {}", change.target, change.value);
    case Change::Kind::roster: return "changed. " + change.value;
    case Change::Kind::accepted: return fmt::format("accepted that {}", change.value);
    case Change::Kind::same_person: return fmt::format("said that {} is now {}", change.target, change.value);
    case Change::Kind::own_points:
      return fmt::format("added {} to {} for this member alone", is_undone ? "nothing" : change.value, change.target);
    case Change::Kind::tick: return tick_text(change);
    case Change::Kind::rubric_entry:
      return fmt::format("{} an entry of the rubric of {}{}", is_undone ? "removed" : "set", first_line(change.target),
                         is_undone ? "" : " to " + change.value);
    case Change::Kind::line_comment: return is_undone ? "removed a comment" : "commented on the code";
    case Change::Kind::published: return is_undone ? "held the marks again" : "published";
    case Change::Kind::start: return "started their time";
    case Change::Kind::request: return "asked for a regrade of " + change.target;
    case Change::Kind::reply: return "answered about " + change.target;
    case Change::Kind::team: return "put them " + change.value;
    case Change::Kind::question: return "asked a question";
    case Change::Kind::answer: return is_undone ? "announced" : "answered a question";
    case Change::Kind::setup: return change.value;
    case Change::Kind::regrade: break;
  }
  return fmt::format("regraded {}", counted(parse_number<std::size_t>(change.value).value_or(0), "submission"));
}

bool may_see(const RequestContext& context, const std::string& assignment, PersonId person) {
  const std::shared_ptr<ServedAssignment> served = context.site.course.find(assignment);
  return served && context.may_mark(served->current()->list, person_with_id(context.database(), person));
}

bool may_see(const RequestContext& context, const Change& change) {
  const std::shared_ptr<ServedAssignment> served = context.site.course.find(change.assignment);
  return context.may(Permission::teach, served ? served->listed.course : change.course) ||
         (change.student != 0 && may_see(context, change.assignment, change.student));
}

void add_jobs(const RequestContext& context, const std::vector<QueuedJob>& jobs, std::string_view state, Json& rows) {
  constexpr std::array purposes{"verdict", "explanation", "regrade", "explanation"};
  Database& database = context.database();
  for (const QueuedJob& job : jobs) {
    const std::optional<StoredSubmission> stored = find_submission(database, job.id);
    if (!stored || !may_see(context, stored->assignment, job.person)) continue;
    rows.push_back({{"id", job.id},
                    {"who", person_with_id(database, job.person).login},
                    {"what", stored->assignment + " / " + stored->problem},
                    {"when", stored->arrived.timestamp().text()},
                    {"state", state},
                    {"purpose", stored->is_trial() ? "trial" : purposes.at(static_cast<std::size_t>(job.lane))},
                    {"why", clipped(last_error_of(database, job.id), 500)}});
  }
}

}  // namespace

Json changes_view(Database& database, const std::vector<Change>& changes) {
  Json rows = Json::array();
  for (const Change& change : changes) {
    rows.push_back({{"when", change.made.timestamp().text()},
                    {"author", change.author},
                    {"where", change.assignment},
                    {"what", change_text(change)},
                    {"said", change.comment},
                    {"whom", change.student == 0 ? "" : person_with_id(database, change.student).login}});
  }
  return rows;
}

HttpResponse get_queue(RequestContext& context) {
  const FairQueue::Overview overview = context.site.workers.queue().overview(most_rows);
  Json rows = Json::array();
  add_jobs(context, overview.running, "running", rows);
  add_jobs(context, overview.failed, "to be tried again", rows);
  add_jobs(context, overview.next, "waiting", rows);
  return context.live_page("queue", "queue_live",
                           {{"title", "Queue"},
                            {"size", counted(overview.size, "submission")},
                            {"any", !rows.empty()},
                            {"jobs", rows},
                            {"server", context.may(Permission::teach) ? operators_view(context) : Json()}});
}

HttpResponse get_changes(RequestContext& context) {
  const std::vector<Change> changes = latest_changes(
      context.database(), most_rows, parse_number<std::int64_t>(context.request.field("before")).value_or(INT64_MAX),
      [&](const Change& change) { return may_see(context, change); });
  return context.page("changes", {{"title", "Changes"},
                                  {"changes", changes_view(context.database(), changes)},
                                  {"has_changes", !changes.empty()},
                                  {"older", changes.size() == most_rows ? Json(changes.back().id) : Json()}});
}

}  // namespace judge
