#include "base/os/pool.h"

#include <sched.h>

#include <algorithm>
#include <utility>

namespace judge {

struct Pool::Loop {
  const std::function<void(std::size_t)>& body;
  std::size_t count;
  const Loop* parent;  // The loop whose item started this one.
  std::size_t started = 0;
  std::size_t running = 0;
  std::exception_ptr error;
  std::size_t error_item = 0;

  [[nodiscard]] bool has_next() const { return started < count && !error; }
  [[nodiscard]] bool is_inside(const Loop& outer) const {
    return parent != nullptr && (parent == &outer || parent->is_inside(outer));
  }
};

thread_local const Pool::Loop* Pool::current_ = nullptr;

Pool::Pool(unsigned threads) : size_(std::max(threads, 1U)) {}

Pool::~Pool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Pool::for_each(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count == 0) return;
  if (count == 1) return body(0);
  Loop loop{.body = body, .count = count, .parent = current_};
  std::unique_lock lock(mutex_);
  while (helpers_.size() + 1 < size_) helpers_.emplace_back([this] { help(); });
  open_.push_back(&loop);
  changed_.notify_all();
  while (loop.has_next()) run_next(loop, lock);
  while (loop.running > 0) {
    // It helps only inside its own loop: any other item could wait for what this thread is in the middle of making.
    const auto inner = std::ranges::find_if(open_, [&](const Loop* other) { return other->is_inside(loop); });
    if (inner != open_.end()) {
      run_next(**inner, lock);
    } else {
      changed_.wait(lock);
    }
  }
  if (loop.error) std::rethrow_exception(loop.error);
}

void Pool::run_next(Loop& loop, std::unique_lock<std::mutex>& lock) {
  const std::size_t item = loop.started++;
  ++loop.running;
  if (!loop.has_next()) open_.remove(&loop);
  lock.unlock();
  std::exception_ptr error;
  const Loop* const outer = std::exchange(current_, &loop);
  try {
    loop.body(item);
  } catch (...) {
    error = std::current_exception();
  }
  current_ = outer;
  lock.lock();
  if (error && (!loop.error || item < loop.error_item)) {
    loop.error = error;
    loop.error_item = item;
    open_.remove(&loop);
  }
  if (--loop.running == 0 && !loop.has_next()) changed_.notify_all();
}

void Pool::help() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !open_.empty(); });
    if (closing_) return;
    run_next(*open_.front(), lock);
  }
}

unsigned usable_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return std::max(std::thread::hardware_concurrency(), 1U);
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

}  // namespace judge
