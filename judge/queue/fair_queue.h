#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <set>

#include "course/store/submissions.h"

namespace judge {

// A later lane is served only while no earlier one can be.
enum class Lane { verdict, explanation, regrade, regrade_explanation };

struct QueuedJob {
  SubmissionId id = 0;
  PersonId person = 0;
  Lane lane = Lane::verdict;
};

// In each lane people take turns, with one job at a time, so that nobody's many jobs keep another's waiting. It holds
// nothing that the database could not give again. Any thread may use it.
class FairQueue {
 public:
  // An explanation cannot be interrupted, so there is a limit to how many run at once.
  explicit FairQueue(unsigned most_explaining) : most_explaining_(most_explaining) {}

  // Does nothing if it has the submission already. In a regrade, a person's last job comes first.
  void add(const QueuedJob& job);
  // Waits for the next job. Nothing once the queue is closed.
  std::optional<QueuedJob> take();

  enum class Ending { done, interrupted, failed };  // A job that fails comes back later, and later each time.
  void end(const QueuedJob& job, Ending ending);
  void retry_now();
  void close();

  // Whether somebody is waiting who would go before this job, if it were interrupted.
  [[nodiscard]] bool keeps_others_waiting(const QueuedJob& job) const;
  // How many verdicts are to be started before this one; nothing if it does not wait for its turn.
  [[nodiscard]] std::optional<std::size_t> ahead_of(SubmissionId id, PersonId person) const;

  struct Overview {
    std::size_t size = 0;
    std::vector<QueuedJob> running;
    std::vector<QueuedJob> failed;
    std::vector<QueuedJob> next;  // Each person's, in their order.
  };
  [[nodiscard]] Overview overview(std::size_t most) const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Turns {
    std::map<PersonId, std::deque<SubmissionId>> waiting;
    std::map<PersonId, SubmissionId> running;
    std::deque<PersonId> order;  // Those who have a job waiting and none running.
  };

  Turns& turns_in(Lane lane) { return lanes_.at(static_cast<std::size_t>(lane)); }
  void line_up(const QueuedJob& job, bool goes_first);
  std::optional<QueuedJob> start_next();

  const unsigned most_explaining_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::array<Turns, 4> lanes_;
  std::multimap<Clock::time_point, QueuedJob> retries_;
  std::map<SubmissionId, int> failures_;  // It has an entry for each submission in the queue.
  bool is_closed_ = false;
};

}  // namespace judge
