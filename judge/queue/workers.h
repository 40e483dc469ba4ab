#pragma once

#include "course/served_courses.h"
#include "course/store/judgings.h"
#include "queue/fair_queue.h"
#include "queue/machines.h"

namespace judge {

// The server's threads, one for each slot here or on a RemoteWorker. They take each stored submission through its
// stages. Every step ends in one transaction, so after a crash it goes on from the last. It lives as long as the
// process.
class Workers {
 public:
  // `count` jobs run in this process. With a `nats_url`, more run on other machines.
  Workers(ServedCourses& courses, unsigned count, const std::string& nats_url);

  void start();

  // Queues all that is unfinished in the database.
  void resume();
  void add(const StoredSubmission& submission);
  // Reads the assignment again if it was edited. What could not be judged is then tried again.
  void refresh(ServedAssignment& served, ServedAssignment::Reload when = ServedAssignment::Reload::if_edited);
  // From now on no result is stored: a signal that stops the server may hit a running program too.
  void stop();

  // Why nothing can be judged just now; empty if it can.
  std::string fault();

  // The verdicts of the tests that have finished; nothing unless it is being judged.
  [[nodiscard]] std::optional<std::vector<Verdict>> progress_of(SubmissionId id) const;
  [[nodiscard]] const FairQueue& queue() const { return queue_; }

  [[nodiscard]] unsigned slots() const { return machines_ ? machines_->slots() : count_; }
  // Null unless there is a broker.
  [[nodiscard]] Machines* machines() const { return machines_.get(); }

 private:
  struct Task;

  void keep_time();
  void work(unsigned number);
  FairQueue::Ending step(const Lease& job);
  Judging judging_for(const Task& task);
  Result explained(const Task& task);
  MachineResult run(const Task& task, const SubmissionJob& job, const Source& source);
  void store(const Task& task, const std::function<bool()>& add);
  void queue_next_step(const QueuedJob& ended);

  ServedCourses& courses_;
  const unsigned count_;
  FairQueue queue_;
  const std::unique_ptr<Machines> machines_;
  std::atomic<unsigned> threads_wanted_ = 0;
  std::atomic<bool> is_stopped_ = false;
  mutable std::mutex mutex_;
  std::map<SubmissionId, std::vector<Verdict>> progress_;
  std::string storing_fault_;
  std::mutex probing_;  // For these two.
  std::string probe_fault_;
  FairQueue::Clock::time_point probed_;
};

}  // namespace judge
