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
  Database& database = context.database();
  const ClassList& list = version->list;
  const Person author = person_with_id(database, stored.person);
  if (context.is_staff()) {
    const auto may_mark = [&](const Person& student) { return context.may_mark(list, student); };
    if (!may_mark(author) && std::ranges::none_of(list.teammates(database, author), may_mark))
      throw not_found("submission");
    return {database, version, list.member(database, author), AssignmentView::Reader::staff};
  }
  AssignmentView own = context.view_of(version, *context.caller);
  const std::optional<std::size_t> problem =
      list.assignment.teams ? version->problem_called(stored.problem) : std::nullopt;
  const bool is_own =
      stored.person == context.caller->id || stored.person == own.record().person.id ||
      (problem && std::ranges::count(own.attempts(database, *problem), stored.id, &StoredSubmission::id) > 0);
  if (!is_own || !list.admits(database, *context.caller) || !own.calendar.has_opened(context.now()))
    throw not_found("submission");
  return own;
}

// What the samples show, with nothing that depends on a secret test.
Result samples_only(const Result& whole) {
  Result part{.student = whole.student,
              .problem = whole.problem,
              .submission = whole.submission,
              .language = whole.language,
              .time_limit = whole.time_limit,
              .memory_limit = whole.memory_limit,
              .allowance = whole.allowance};
  if (whole.verdict == Verdict::CE || whole.verdict == Verdict::JE) {
    part.verdict = whole.verdict;
    part.message = whole.message;
  }
  for (const TestResult& test : whole.tests) {
    if (!test.name.starts_with("sample/")) continue;
    part.tests.push_back(test);
    if (part.verdict == Verdict::AC) part.verdict = test.verdict;
    if (whole.first_failure && whole.first_failure->test == test.name) part.first_failure = whole.first_failure;
  }
  return part;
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
  if (is_withheld() && stored.verdict && stored.verdict != Verdict::JE) return State::done;
  const bool is_retried = stored.stage == Stage::failed && (progress_ || ahead());
  if (is_retried) return progress_ ? State::running : State::queued;
  if (stored.stage == Stage::done || stored.stage == Stage::failed || stored.stage == Stage::regrade_failed)
    return State::done;
  return progress_ || stored.stage == Stage::explaining ? State::running : State::queued;
}

Feedback SeenSubmission::level() const {
  if (context_.is_staff() || stored.kind == StoredSubmission::Kind::own_input) return Feedback::full;
  if (stored.is_trial()) return Feedback::samples;
  const Assignment& assignment = own.assignment();
  const Moment now = context_.now();
  // Not at the deadline itself: the secret tests would be there to copy into late work.
  const bool is_over =
      assignment.online.feedback_after_due && own.calendar.is_closed(now) &&
      Calendar(assignment, assignment.due).is_closed(now) &&
      !(assignment.online.feedback_waits && own.version->is_anyones_time_running(context_.database(), now));
  return is_over ? *assignment.online.feedback_after_due : assignment.feedback;
}

std::optional<Result> SeenSubmission::result() const {
  std::optional<Result> whole = stored.verdict ? result_of(context_.database(), stored.id) : std::nullopt;
  if (!whole) return std::nullopt;
  whole->student = own.record().work.id;
  if (level() == Feedback::verdict && !own.assignment().online.shows_hints) {
    whole->hints.clear();
    whole->deductions.clear();
  }
  return context_.is_staff() ? *whole : visible_part(is_withheld() ? samples_only(*whole) : *whole, level());
}

std::vector<Verdict> SeenSubmission::finished_tests() const {
  return progress_ && !is_withheld() && level() > Feedback::verdict ? *progress_ : std::vector<Verdict>{};
}

std::optional<std::size_t> SeenSubmission::ahead() const {
  if (is_withheld() && stored.verdict && stored.verdict != Verdict::JE) return std::nullopt;
  return context_.site.workers.queue().ahead_of(stored.id, stored.person);
}

}  // namespace judge
