#pragma once

#include "course/served_courses.h"
#include "course/store/judgings.h"
#include "queue/fair_queue.h"

namespace judge {

// Takes each stored submission through its stages. Every step ends in one transaction, so after a crash it goes on from
// the last. It lives as long as the process.
class Workers {
 public:
  Workers(ServedCourses& course, unsigned count) : course_(course), count_(count), queue_(std::max(count, 2U) - 1) {}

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

 private:
  struct Task;

  void work();
  FairQueue::Ending step(const Lease& job);
  Judging judging_for(const Task& task);
  Result explained(const Task& task);
  void store(const Task& task, const std::function<bool()>& add);
  void queue_next_step(const QueuedJob& ended);

  ServedCourses& course_;
  const unsigned count_;
  FairQueue queue_;
  std::atomic<bool> is_stopped_ = false;
  mutable std::mutex mutex_;
  std::map<SubmissionId, std::vector<Verdict>> progress_;
  std::string storing_fault_;
  std::mutex probing_;  // For these two.
  std::string probe_fault_;
  FairQueue::Clock::time_point probed_;
};

}  // namespace judge
