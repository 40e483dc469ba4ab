#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <set>

#include <array>
#include <atomic>
#include <mutex>
#include <stop_token>
#include "course/store/submissions.h"

namespace judge {

// A later lane is served only while no earlier one can be.
enum class Lane { verdict, explanation, regrade, regrade_explanation };

struct QueuedJob {
  SubmissionId id = 0;
  PersonId person = 0;
  Lane lane = Lane::verdict;
};

// A job that a worker has taken. The queue ends the lease early if the job keeps a quicker one waiting.
struct Lease : QueuedJob {
  std::stop_token ended;
};

// In each lane people take turns, with one job at a time, so that nobody's many jobs keep another's waiting. Among
// verdicts, the job that has had the least time goes first. It holds
// nothing that the database could not give again. Any thread may use it.
class FairQueue {
 public:
  using Clock = std::chrono::steady_clock;

  // Explanations leave a worker free, so that a verdict need not wait for one to be stopped.
  explicit FairQueue(unsigned most_explaining) : most_explaining_(most_explaining) {}

  void set_most_explaining(unsigned most) { most_explaining_ = most; }

  // Does nothing if it has the submission already. In a regrade, a person's last job comes first.
  void add(const QueuedJob& job);
  // Waits for the next job. Nothing once the queue is closed.
  std::optional<Lease> take();

  enum class Ending { done, interrupted, failed };  // A job that fails comes back later, and later each time.
  void end(const QueuedJob& job, Ending ending, Clock::time_point now = Clock::now());
  void retry_now();
  void close();

  // Ends the lease of each job that should give way to one that waits. To be called several times a second.
  void end_overdue_leases(Clock::time_point now = Clock::now());
  // About how many verdicts start before this one; nothing if it does not wait for its turn.
  [[nodiscard]] std::optional<std::size_t> ahead_of(SubmissionId id, PersonId person) const;

  struct Overview {
    std::size_t size = 0;
    std::vector<QueuedJob> running;
    std::vector<QueuedJob> failed;
    std::vector<QueuedJob> next;  // Each person's, in their order.
  };
  [[nodiscard]] Overview overview(std::size_t most) const;

 private:
  struct Running {
    SubmissionId id = 0;
    Clock::time_point since = Clock::now();
    std::stop_source lease;
  };
  struct History {
    int failures = 0;
    Clock::duration spent{};  // In leases that were ended early.
  };
  struct Turns {
    std::map<PersonId, std::deque<SubmissionId>> waiting;
    std::map<PersonId, Running> running;
    std::deque<PersonId> order;  // Those who have a job waiting and none running.

    [[nodiscard]] std::size_t people() const { return order.size() + running.size(); }
  };

  Turns& turns_in(Lane lane) { return lanes_.at(static_cast<std::size_t>(lane)); }
  void line_up(const QueuedJob& job, bool goes_first);
  std::optional<Lease> start_next();
  [[nodiscard]] Clock::duration turn_in_a_crowd() const;
  [[nodiscard]] Clock::duration spent_on(const Turns& turns, SubmissionId id) const;
  [[nodiscard]] Clock::duration spent_on_next(const Turns& turns, PersonId person) const;
  [[nodiscard]] Clock::duration first_turn() const;
  Running* giving_way_to(Clock::duration spent, Clock::time_point now);

  std::atomic<unsigned> most_explaining_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::array<Turns, 4> lanes_;
  std::multimap<Clock::time_point, QueuedJob> retries_;
  std::map<SubmissionId, History> histories_;  // It has an entry for each submission in the queue.
  std::deque<Clock::duration> usual_;          // What the last few verdicts took, without the slow ones.
  std::deque<Clock::duration> last_turns_;     // The last few leases for a verdict, also those that were ended early.
  Clock::duration median_turn_{};
  std::size_t idle_workers_ = 0;
  bool is_closed_ = false;
};

}  // namespace judge
