#include "web/seen_submission.h"

#include "course/store/judgings.h"
#include "report/redaction.h"

namespace judge {
namespace {

StoredSubmission submission_for(const RequestContext& context) {
  const std::optional<StoredSubmission> stored =
      find_submission(context.database(), parse_number<SubmissionId>(context.parts.at(0)).value_or(0));
  if (!stored) throw not_found("submission");
  return *stored;
}

AssignmentView view_behind(const StoredSubmission& stored, const RequestContext& context) {
  const std::shared_ptr<ServedAssignment> served = context.site.course.find(stored.assignment);
  const std::shared_ptr<AssignmentVersion> version = served == nullptr ? nullptr : served->current();
  if (!version) throw not_found("submission");
  const bool is_own = stored.person == context.caller->id ||
                      stored.person == version->list.holder_for(context.database(), *context.caller).id;
  const Person author = person_with_id(context.database(), stored.person);
  const bool is_shown = context.is_staff() ? context.may_mark(version->list, author)
                                           : is_own && version->list.admits(context.database(), *context.caller) &&
                                                 Calendar(version->assignment, {}).has_opened(context.now());
  if (!is_shown) throw not_found("submission");
  return {context.database(), version, version->list.member(context.database(), author)};
}

}  // namespace

std::string course_of_submission(const RequestContext& context) {
  const StoredSubmission stored = submission_for(context);
  const std::shared_ptr<ServedAssignment> served = context.site.course.find(stored.assignment);
  if (!served || !context.person_in(served->listed.course)) throw not_found("submission");
  return served->listed.course;
}

SeenSubmission::SeenSubmission(const RequestContext& context)
    : stored(submission_for(context)),
      own(view_behind(stored, context)),
      problem(own.version->problem_called(stored.problem)),
      context_(context),
      progress_(context.site.workers.progress_of(stored.id)) {}

SeenSubmission::State SeenSubmission::state() const {
  const bool is_retried = stored.stage == Stage::failed && (progress_ || ahead());
  if (is_retried) return progress_ ? State::running : State::queued;
  if (stored.stage == Stage::done || stored.stage == Stage::failed || stored.stage == Stage::regrade_failed)
    return State::done;
  return progress_ || stored.stage == Stage::explaining ? State::running : State::queued;
}

Feedback SeenSubmission::level() const {
  if (context_.is_staff() || stored.kind == StoredSubmission::Kind::own_input) return Feedback::full;
  return stored.is_trial() ? Feedback::samples : own.calendar.feedback(context_.now());
}

std::optional<Result> SeenSubmission::result() const {
  std::optional<Result> whole = stored.verdict ? result_of(context_.database(), stored.id) : std::nullopt;
  if (!whole) return std::nullopt;
  whole->student = own.record().work.id;
  return context_.is_staff() ? *whole : visible_part(*whole, level());
}

std::vector<Verdict> SeenSubmission::finished_tests() const {
  return progress_ && level() > Feedback::verdict ? *progress_ : std::vector<Verdict>{};
}

std::optional<std::size_t> SeenSubmission::ahead() const {
  return context_.site.workers.queue().ahead_of(stored.id, stored.person);
}

}  // namespace judge
