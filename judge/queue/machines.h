#pragma once

#include <condition_variable>
#include <set>

#include "queue/broker.h"
#include "queue/protocol.h"

namespace judge {

struct MachineResult {
  Result result;
  std::string machine;  // A worker's name. Empty for the server.
};

// The server itself and the workers that it hears from, as places to run a job. Any thread may use it.
class Machines {
 public:
  Machines(Engine& engine, unsigned own_slots, std::string nats_url, std::string stream_name);

  struct Wanted {
    SubmissionId submission = 0;
    std::string problem;
    std::string language;  // Empty if it is not known.
    std::shared_ptr<const Package> package;
    std::string order;  // An Order, packed.
    std::stop_token stop;
    std::function<Result()> run_here;
    bool has_verdict = false;  // It is only to be explained.
  };
  // Waits for a place, and for the result. After a JE, a slow worker's TLE or a failure for want of a package, another
  // place is tried. Throws Cancelled if the job should go back into the queue.
  MachineResult run(const Wanted& wanted, const Source& source);
  // Forgets how many workers fell silent on each job, so that a job that was given up is tried again.
  void forgive();

  // Returns the ids of the jobs that the worker has. Throws InputError if it is refused.
  Strings hear(const std::string& name, const Beat& beat);
  // These are for the worker to whom the job is lent, while it is.
  std::optional<Wanted> lent_to(const std::string& name, const std::string& id);
  bool accept(const std::string& name, const std::string& id, Result result);

  [[nodiscard]] unsigned slots() const;
  // Why the broker cannot be used; empty if it can.
  [[nodiscard]] std::string broker_fault() const;

  struct Seen {
    std::string name;
    unsigned slots = 0;
    unsigned busy = 0;
    double speed = 1;  // Against the server's.
    Strings languages;
    Strings remarks;
  };
  [[nodiscard]] std::vector<Seen> workers() const;

  const std::string stream;

 private:
  using Clock = std::chrono::steady_clock;
  struct Place {
    std::string name;
    Beat beat;
    Clock::time_point heard = Clock::now();
    unsigned busy = 0;
    bool has_suspect = false;  // A job that was running when another worker died.
  };
  struct Loan {
    const Wanted& wanted;
    std::shared_ptr<Place> place;
    std::optional<Result> result;
    std::condition_variable answered;
  };
  struct Search {
    std::set<const Place*> tried;
    bool needs_speed = false;
    bool is_suspect = false;
    bool stays_here = false;
  };

  [[nodiscard]] bool is_alive(const Place& place) const;
  [[nodiscard]] bool is_slow(const Place& place) const;
  [[nodiscard]] bool has_servers_compiler(const Place& place, const std::string& language) const;
  [[nodiscard]] unsigned live_slots() const;
  std::shared_ptr<Place> wait_for_place(std::unique_lock<std::mutex>& lock, const Wanted& wanted, const Search& search);
  std::optional<Result> run_at(std::unique_lock<std::mutex>& lock, const std::shared_ptr<Place>& place,
                               const Wanted& wanted, bool is_suspect);
  std::optional<Result> lend(std::unique_lock<std::mutex>& lock, const std::shared_ptr<Place>& place,
                             const Wanted& wanted);
  bool send(const std::string& mailbox, const std::string& id);

  const std::string nats_url_;
  const std::shared_ptr<Place> own_;

  mutable std::mutex mutex_;
  std::condition_variable freed_;
  std::map<std::string, std::shared_ptr<Place>> places_;  // By instance.
  std::map<std::string, Loan*> loans_;                    // By id.
  std::map<SubmissionId, int> deaths_;
  std::string broker_fault_;
  bool knows_own_compilers_ = false;

  std::mutex sending_;
  std::optional<Broker> broker_;
  Clock::time_point connect_after_;
};

}  // namespace judge
