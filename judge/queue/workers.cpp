#include "queue/workers.h"

#include "base/log.h"
#include "course/store/changes.h"
#include "queue/trial.h"

namespace judge {
namespace {

// After this long, a submission gives way to those that wait. Its finished tests are not run again.
constexpr std::chrono::seconds longest_turn = 3s;

bool needs_no_more_runs(const Result& result) { return result.verdict == Verdict::AC || result.verdict == Verdict::CE; }

}  // namespace

struct Workers::Task {
  QueuedJob job;
  StoredSubmission stored;
  std::shared_ptr<AssignmentVersion> version;
  std::size_t problem = 0;
  int priority = 0;  // In the engine. The latest goes first, or one long job would keep every core.

  [[nodiscard]] Submission submission(Database& database) const {
    return {&version->grader.prepared(problem),
            stored_source(database, version->list, version->grader, stored.id, problem)};
  }
};

void Workers::start() {
  resume();
  for (unsigned i = 0; i < count_; ++i) std::thread([this] { work(); }).detach();
}

void Workers::resume() {
  for (const StoredSubmission& submission : unfinished_submissions(course_.database())) add(submission);
}

void Workers::add(const StoredSubmission& submission) {
  const Lane lane = submission.stage == Stage::regrading    ? Lane::regrade
                    : submission.stage == Stage::explaining ? Lane::explanation
                                                            : Lane::verdict;
  queue_.add({submission.id, submission.person, lane});
}

void Workers::refresh(ServedAssignment& served, ServedAssignment::Reload when) {
  if (!served.refresh(course_.database(), when)) return;
  queue_.retry_now();
  resume();
}

void Workers::stop() {
  is_stopped_ = true;
  queue_.close();
}

std::optional<std::vector<Verdict>> Workers::progress_of(SubmissionId id) const {
  const std::scoped_lock lock(mutex_);
  return progress_.contains(id) ? std::optional(progress_.at(id)) : std::nullopt;
}

void Workers::work() {
  while (const std::optional<QueuedJob> job = queue_.take()) {
    FairQueue::Ending ending = FairQueue::Ending::failed;
    try {
      ending = step(*job);
    } catch (const Cancelled&) {
      ending = FairQueue::Ending::interrupted;
    } catch (const std::exception& error) {
      log_warning(fmt::format("submission {} will be tried again: {}", job->id, error.what()));
    }
    std::unique_lock lock(mutex_);
    progress_.erase(job->id);
    lock.unlock();
    queue_.end(*job, ending);
    if (ending == FairQueue::Ending::done) queue_next_step(*job);
  }
}

// It has left the queue before its stage is read, so a regrade that marks it meanwhile is not missed.
void Workers::queue_next_step(const QueuedJob& ended) {
  try {
    const std::optional<StoredSubmission> stored = find_submission(course_.database(), ended.id);
    const ServedAssignment* served =
        stored && stored->stage != Stage::done ? course_.find(stored->assignment) : nullptr;
    if (served == nullptr || !served->current()->problem_called(stored->problem)) return;
    if (stored->stage == Stage::explaining && ended.lane == Lane::regrade)
      return queue_.add({ended.id, ended.person, Lane::regrade_explanation});
    add(*stored);
  } catch (const Fault&) {
    queue_.add(ended);
  }
}

// Work for a problem that is not being served stays as it is, until that is served again.
FairQueue::Ending Workers::step(const QueuedJob& job) {
  const std::optional<StoredSubmission> stored = find_submission(course_.database(), job.id);
  ServedAssignment* served = stored && stored->stage != Stage::done ? course_.find(stored->assignment) : nullptr;
  if (served == nullptr) return FairQueue::Ending::done;
  refresh(*served);
  const std::shared_ptr<AssignmentVersion> version = served->current();
  const std::optional<std::size_t> problem = version->problem_called(stored->problem);
  if (!problem) return FairQueue::Ending::done;
  const Task task{job, *stored, version, *problem, ++started_ - (job.lane == Lane::verdict ? 0 : 1'000'000)};
  if (stored->stage == Stage::explaining) {
    store(task, explained(task), stored->version, Stage::done);
    return FairQueue::Ending::done;
  }
  const Result result = result_for(task);
  // It may have been edited meanwhile, and a regrade passes over what has no result yet.
  const std::shared_ptr<AssignmentVersion> latest = served->current();
  const std::optional<std::size_t> place = latest->problem_called(stored->problem);
  if (place && latest->problems[*place].version != version->problems[*problem].version)
    return FairQueue::Ending::interrupted;
  const bool has_failed = result.verdict == Verdict::JE && !stored->is_trial();
  if (result.verdict == Verdict::JE && stored->stage != Stage::failed)
    log_warning(fmt::format("submission {} has a judge error: {}", job.id, result.message));
  const bool is_done = stored->is_trial() || needs_no_more_runs(result);
  store(task, result, version->problems[*problem].version,
        has_failed ? Stage::failed
        : is_done  ? Stage::done
                   : Stage::explaining);
  return has_failed ? FairQueue::Ending::failed : FairQueue::Ending::done;
}

Result Workers::result_for(const Task& task) {
  Database& database = course_.database();
  AssignmentVersion& version = *task.version;
  const StoredSubmission& stored = task.stored;
  std::stop_source stop;
  const auto start = std::chrono::steady_clock::now();
  Request request;
  request.on_test = [&](std::size_t /*submission*/, const TestResult& test) {
    const bool is_kept = !stored.is_trial() && !test.reused && !test.level_limited && test.verdict != Verdict::JE;
    if (is_kept && std::chrono::steady_clock::now() - start > longest_turn && queue_.keeps_others_waiting(task.job))
      stop.request_stop();
    const std::scoped_lock lock(mutex_);
    progress_[stored.id].push_back(test.verdict);
  };
  std::unique_lock lock(mutex_);
  progress_[stored.id].clear();
  lock.unlock();
  const ServedProblem& served = version.problems[task.problem];
  const std::string input = input_of(database, stored.id);
  std::vector<Result> results;
  try {
    if (!served.fault.empty()) throw Fault(served.fault);
    const Submission submission = task.submission(database);
    course_.engine.pool.run(
        [&] {
          if (stored.kind == StoredSubmission::Kind::samples) results = {try_on_samples(submission, served, request)};
          if (stored.kind == StoredSubmission::Kind::own_input)
            results = {try_on_input(submission, served, input, version.assignment.feedback)};
          if (stored.is_trial()) return;
          results = version.grader.judge({submission}, request);
          if (needs_no_more_runs(results.front())) explain_all(course_.engine, {submission}, results, {});
        },
        {task.priority, stop.get_token()});
  } catch (const std::runtime_error& error) {
    return judge_error(stored.problem, error.what());
  }
  return std::move(results.front());
}

// An explanation that cannot be had costs nothing else.
Result Workers::explained(const Task& task) {
  Result bare = result_of(course_.database(), task.stored.id).value();
  if (task.stored.version != task.version->problems[task.problem].version) return bare;
  std::vector<Result> results{bare};
  try {
    const Submission submission = task.submission(course_.database());
    course_.engine.pool.run(
        [&] { explain_all(course_.engine, {submission}, results, {.reuse = submission.prepared->reuse}); },
        {task.priority});
  } catch (const std::runtime_error& error) {
    log_warning(fmt::format("submission {} is judged but not explained: {}", task.stored.id, error.what()));
    results = {bare};
  }
  return std::move(results.front());
}

void Workers::store(const Task& task, const Result& result, const Digest& problem_version, Stage next) {
  Database& database = course_.database();
  const Person person = person_with_id(database, task.stored.person);
  const bool is_regrade =
      (task.job.lane == Lane::regrade || task.stored.stage == Stage::regrading) && !person.is_staff();
  const auto points = [&] {
    return task.version->work_out_standing(database, task.version->list.member(person)).cells[task.problem].points;
  };
  database.write([&] {
    if (is_stopped_) return;
    const std::optional<double> before = is_regrade ? points() : std::nullopt;
    if (store_result(database, task.stored, result, problem_version, next) && is_regrade)
      note_regraded(database, task.stored.assignment, {person.id, task.stored.problem, before, points()});
  });
}

}  // namespace judge
