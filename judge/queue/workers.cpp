#include "queue/workers.h"

#include "base/log.h"
#include "course/store/changes.h"
#include "queue/repeated_faults.h"

namespace judge {
namespace {

constexpr std::chrono::seconds probe_life = 2s;

// Servers that share a broker keep apart by it.
std::string stream_of(Database& database) {
  if (setting(database, "stream").empty())
    database.write([&] { set_setting(database, "stream", "judge-" + random_token().substr(0, 12)); });
  return setting(database, "stream");
}

}  // namespace

struct Workers::Task {
  Lease job;
  StoredSubmission stored;
  std::shared_ptr<AssignmentVersion> version;
  std::size_t problem = 0;
};

Workers::Workers(ServedCourses& courses, unsigned count, const std::string& nats_url)
    : courses_(courses),
      count_(count),
      queue_(1),
      machines_(nats_url.empty()
                    ? nullptr
                    : std::make_unique<Machines>(courses.engine, count, nats_url, stream_of(courses.database()))) {}

void Workers::start() {
  resume();
  std::thread([this] { keep_time(); }).detach();
}

// There is one thread at work for each slot, so the queue gives out no more jobs than can run.
void Workers::keep_time() {
  for (unsigned threads = 0; !is_stopped_; std::this_thread::sleep_for(50ms)) {
    const unsigned slot_count = slots();
    queue_.set_most_explaining(std::max(slot_count, 2U) - 1);
    if (slot_count > threads_wanted_.exchange(slot_count)) {
      queue_.retry_now();
      threads_wanted_.notify_all();
    }
    for (; threads < slot_count; ++threads) std::thread([this, threads] { work(threads); }).detach();
    queue_.end_overdue_leases();
  }
}

void Workers::resume() {
  if (machines_) machines_->forgive();
  for (const StoredSubmission& submission : unfinished_submissions(courses_.database())) add(submission);
}

void Workers::add(const StoredSubmission& submission) {
  const Lane lane = submission.is_regraded()                ? Lane::regrade
                    : submission.stage == Stage::explaining ? Lane::explanation
                                                            : Lane::verdict;
  queue_.add({submission.id, submission.person, lane});
}

void Workers::refresh(ServedAssignment& served, ServedAssignment::Reload when) {
  if (!served.refresh(courses_.database(), when)) return;
  queue_.retry_now();
  resume();
}

void Workers::stop() {
  is_stopped_ = true;
  queue_.close();
}

std::string Workers::fault() {
  const std::scoped_lock probing(probing_);
  if (slots() == 0) {
    warn_if_new(probe_fault_, "no worker is connected");
    probed_ = {};
    return probe_fault_;
  }
  if (count_ == 0 && !machines_->broker_fault().empty()) return machines_->broker_fault();
  if (const auto now = FairQueue::Clock::now(); now > probed_ + probe_life) {
    probed_ = now;
    try {
      require_room(temp_root(), mebibytes(1));
      Box box(courses_.engine.sandbox, {.readable = system_folders()});
      box.start({.command = {"/bin/true"}, .limits = {.cpu = 10s, .wall = 10s, .output = mebibytes(64)}});
      probe_fault_ = box.wait().ending.clean() ? "" : "a program that does nothing fails in the sandbox";
    } catch (const std::runtime_error& error) {
      warn_if_new(probe_fault_, error.what());
    }
  }
  const std::scoped_lock lock(mutex_);
  return probe_fault_.empty() ? storing_fault_ : probe_fault_;
}

std::optional<std::vector<Verdict>> Workers::progress_of(SubmissionId id) const {
  const std::scoped_lock lock(mutex_);
  return progress_.contains(id) ? std::optional(progress_.at(id)) : std::nullopt;
}

void Workers::work(unsigned number) {
  const auto take_in_turn = [&] {
    for (unsigned wanted = threads_wanted_; number >= wanted; wanted = threads_wanted_) threads_wanted_.wait(wanted);
    return queue_.take();
  };
  while (const std::optional<Lease> job = take_in_turn()) {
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
    const std::optional<StoredSubmission> stored = find_submission(courses_.database(), ended.id);
    const std::shared_ptr<ServedAssignment> served =
        stored && stored->stage != Stage::done ? courses_.find(stored->assignment) : nullptr;
    if (served == nullptr || !served->current()->problem_called(stored->problem)) return;
    if (stored->stage == Stage::explaining && ended.lane == Lane::regrade)
      return queue_.add({ended.id, ended.person, Lane::regrade_explanation});
    add(*stored);
  } catch (const Fault&) {
    queue_.add(ended);
  }
}

// Work for a problem that is not being served stays as it is, until that is served again.
FairQueue::Ending Workers::step(const Lease& job) {
  Database& database = courses_.database();
  const std::optional<StoredSubmission> stored = find_submission(database, job.id);
  const std::shared_ptr<ServedAssignment> served =
      stored && stored->stage != Stage::done ? courses_.find(stored->assignment) : nullptr;
  if (served == nullptr) return FairQueue::Ending::done;
  refresh(*served);
  const std::shared_ptr<AssignmentVersion> version = served->current();
  const std::optional<std::size_t> problem = version->problem_called(stored->problem);
  if (!problem) return FairQueue::Ending::done;
  const Task task{job, *stored, version, *problem};
  if (stored->stage == Stage::explaining) {
    const Result result = explained(task);
    store(task, [&] { return add_explanation(database, *stored, result); });
    return FairQueue::Ending::done;
  }
  const Judging judging = judging_for(task);
  const Result& result = judging.result;
  // It may have been edited meanwhile, and a regrade passes over what has no result yet.
  const std::shared_ptr<AssignmentVersion> latest = served->current();
  const std::optional<std::size_t> place = latest->problem_called(stored->problem);
  if (place && latest->problems[*place].version_for(result.language) != judging.version)
    return FairQueue::Ending::interrupted;
  const bool has_failed = result.verdict == Verdict::JE && !stored->is_trial();
  if (result.verdict == Verdict::JE && stored->stage != Stage::failed && stored->stage != Stage::regrade_failed)
    log_warning(fmt::format("submission {} has a judge error: {}", job.id, result.message));
  Stage next = stored->is_trial() || needs_no_more_runs(result) ? Stage::done : Stage::explaining;
  if (has_failed) next = stored->score ? Stage::regrade_failed : Stage::failed;
  store(task, [&] { return add_judging(database, *stored, judging, next); });
  return has_failed ? FairQueue::Ending::failed : FairQueue::Ending::done;
}

MachineResult Workers::run(const Task& task, const SubmissionJob& job, const Source& source) {
  ServedProblems& served = *task.version->served;
  const auto on_test = [&](Verdict verdict) {
    const std::scoped_lock lock(mutex_);
    progress_[task.stored.id].push_back(verdict);
  };
  const auto run_here = [&] { return run_job(job, source, served, task.problem, task.job.ended, on_test); };
  if (!machines_) return {run_here()};
  const Language* language =
      language_of(source, served.assignment.problems[task.problem].problem.submissions.languages);
  return machines_->run(
      {task.stored.id, task.stored.problem, language == nullptr ? "" : language->id, served.packages.at(task.problem),
       Order::of(job, served, task.problem, language).packed(), task.job.ended, run_here, job.to_explain.has_value()},
      source);
}

Judging Workers::judging_for(const Task& task) {
  Database& database = courses_.database();
  AssignmentVersion& version = *task.version;
  const StoredSubmission& stored = task.stored;
  std::unique_lock lock(mutex_);
  progress_[stored.id].clear();
  lock.unlock();

  const ServedProblem& served = version.problems[task.problem];
  const SubmissionJob job{
      stored.kind, files_of(database, stored.id), input_of(database, stored.id),
      Withheld::of(database, version.assignment).results ? Feedback::samples : version.assignment.feedback,
      stored.stage == Stage::rejudging};
  Judging judging;
  try {
    if (!served.fault.empty()) throw Fault(served.fault);
    const Source source = source_of(job, *version.served, task.problem);
    auto [result, machine] = run(task, job, source);
    judging.files = result.alternative ? source.alternatives.at(*result.alternative) : source.files;
    judging.result = std::move(result);
    judging.machine = machine;
  } catch (const std::runtime_error& error) {
    judging.result = judge_error(stored.problem, error.what());
  }
  if (judging.result.verdict == Verdict::JE)
    judging.result.message = (judging.machine.empty() ? "" : "on " + judging.machine + ": ") +
                             version.with_live_paths(judging.result.message);
  judging.version = served.version_for(judging.result.language);
  return judging;
}

// An explanation that cannot be had costs nothing else.
Result Workers::explained(const Task& task) {
  Result bare = result_of(courses_.database(), task.stored.id).value();
  if (!task.version->problems[task.problem].is_current(task.stored.version)) return bare;
  try {
    const SubmissionJob job{.upload = files_of(courses_.database(), task.stored.id), .to_explain = bare};
    Result result = run(task, job, source_of(job, *task.version->served, task.problem)).result;
    if (result.verdict == Verdict::JE) throw Fault(result.message);
    return result;
  } catch (const std::runtime_error& error) {
    log_warning(fmt::format("submission {} is judged but not explained: {}", task.stored.id, error.what()));
    return bare;
  }
}

void Workers::store(const Task& task, const std::function<bool()>& add) {
  Database& database = courses_.database();
  const Person person = person_with_id(database, task.stored.person);
  const bool is_regrade = task.stored.is_regraded() && !person.is_staff();
  const auto points = [&] {
    return task.version->work_out_standing(database, task.version->list.member(database, person))
        .cells[task.problem]
        .points;
  };
  const auto note_fault = [&](const std::string& fault) {
    const std::scoped_lock lock(mutex_);
    storing_fault_ = fault;
  };
  try {
    database.write([&] {
      if (is_stopped_) return;
      const std::optional<double> before = is_regrade ? points() : std::nullopt;
      if (add() && is_regrade)
        note_regraded(database, task.stored.assignment, {person.id, task.stored.problem, before, points()});
    });
  } catch (const Fault& fault) {
    note_fault(fault.what());
    throw;
  }
  note_fault("");
}

}  // namespace judge
