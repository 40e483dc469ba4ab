#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace judge {

// Loops that share a fixed number of threads, the caller's among them. Loops may nest: a free thread helps the
// outermost one that has items left, so each submission keeps one core until there are fewer submissions than cores.
class Pool {
 public:
  explicit Pool(unsigned threads);
  Pool(Pool&&) = delete;
  ~Pool();

  // Calls body(0) to body(count - 1), starting them in order. An exception stops further items from starting; the
  // one from the lowest item is rethrown once the others have ended.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body);

 private:
  struct Loop;
  void run_next(Loop& loop, std::unique_lock<std::mutex>& lock);
  void help();

  static thread_local const Loop* current_;
  unsigned size_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Loop*> open_;  // Loops with items not yet started, oldest first.
  bool closing_ = false;
  std::vector<std::thread> helpers_;
};

// The cores that this process may run on.
unsigned usable_cores();

}  // namespace judge
