#include "web/seen_submission.h"

#include "report/redaction.h"

namespace judge {
namespace {

StoredSubmission submission_for(const Visit& visit) {
  const std::optional<StoredSubmission> stored =
      find_submission(visit.database(), parse_number<SubmissionId>(visit.parts.at(0)).value_or(0));
  if (!stored) throw not_found("submission");
  return *stored;
}

Enrolment enrolment_behind(const StoredSubmission& stored, const Visit& visit) {
  const ServedAssignment* served = visit.site.course.find(stored.assignment);
  const std::shared_ptr<Edition> edition = served == nullptr ? nullptr : served->edition();
  if (!edition) throw not_found("submission");
  const bool is_own = stored.person == visit.caller->id ||
                      stored.person == edition->list.holder_for(visit.database(), *visit.caller).id;
  const bool is_shown =
      edition->list.admits(*visit.caller) && Calendar(edition->assignment, {}).has_opened(visit.now());
  if (!visit.is_staff() && !(is_own && is_shown)) throw not_found("submission");
  return {visit.database(), edition, edition->list.member(person_with_id(visit.database(), stored.person))};
}

}  // namespace

SeenSubmission::SeenSubmission(const Visit& visit)
    : stored(submission_for(visit)),
      enrolment(enrolment_behind(stored, visit)),
      problem(enrolment.edition->problem_called(stored.problem)),
      visit_(visit),
      progress_(visit.site.workers.progress_of(stored.id)) {}

SeenSubmission::State SeenSubmission::state() const {
  if (stored.stage == Stage::done || stored.stage == Stage::failed) return State::done;
  return progress_ || stored.stage == Stage::explaining ? State::running : State::queued;
}

Feedback SeenSubmission::level() const {
  if (visit_.is_staff() || stored.kind == StoredSubmission::Kind::own_input) return Feedback::full;
  return stored.is_trial() ? Feedback::samples : enrolment.calendar.feedback(visit_.now());
}

std::optional<Result> SeenSubmission::result() const {
  std::optional<Result> whole = stored.verdict ? result_of(visit_.database(), stored.id) : std::nullopt;
  if (!whole) return std::nullopt;
  whole->student = enrolment.record().work.id;
  return visit_.is_staff() ? *whole : visible_part(*whole, level());
}

std::vector<Verdict> SeenSubmission::finished_tests() const {
  return progress_ && level() > Feedback::verdict ? *progress_ : std::vector<Verdict>{};
}

std::optional<std::size_t> SeenSubmission::ahead() const {
  return visit_.site.workers.queue().ahead_of(stored.id, stored.person);
}

}  // namespace judge
