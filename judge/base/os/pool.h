#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace judge {

// How one caller's work stands among others'.
struct Ticket {
  int priority = 0;  // Higher goes first.
  std::stop_token stop;
  bool takes_one_thread = false;  // No other thread helps with the loops inside it.
};

// Ends work whose ticket was stopped. It is no runtime_error, so that nothing takes it for a fault.
struct Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the work was cancelled"; }
};

// A queue of work for a fixed number of threads. A caller from outside only waits, so however many callers there are,
// no more than that number of things run. Loops may nest: a free thread helps the oldest of the highest priority, so
// each submission keeps one core until there are fewer submissions than cores.
class Pool {
 public:
  explicit Pool(unsigned threads);
  Pool(Pool&&) = delete;
  ~Pool();

  // Calls body(0) to body(count - 1), starting them in order. An exception stops further items from starting; the
  // one from the lowest item is rethrown once the others have ended. The ticket also holds for any loop inside.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body, const Ticket& ticket = {});
  // Calls `body` on one of the pool's threads. Take a lock that their work may need only from inside.
  void run(const std::function<void()>& body, const Ticket& ticket = {});
  // Throws Cancelled if the calling thread's work has been stopped.
  static void stop_if_cancelled();
  // That of the calling thread's work, for whatever it may wait long for.
  static std::stop_token stop_token();

 private:
  struct Loop;
  void wait_outside(Loop& loop);
  void take_part(Loop& loop);
  void open(Loop& loop);
  void run_next(Loop& loop, std::unique_lock<std::mutex>& lock);
  void work();

  static thread_local const Loop* current_;
  unsigned size_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Loop*> open_;  // Loops with items not yet started, oldest first.
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

// The cores that this process may run on.
unsigned usable_cores();

}  // namespace judge
