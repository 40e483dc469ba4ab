#include "base/os/pool.h"

#include <sched.h>

#include <algorithm>
#include <utility>

namespace judge {

struct Pool::Loop {
  const std::function<void(std::size_t)>& body;
  std::size_t count;
  const Loop* parent;  // The loop whose item started this one.
  const Pool* pool;
  Ticket ticket;
  std::size_t started = 0;
  std::size_t running = 0;
  std::exception_ptr error;
  std::size_t error_item = 0;

  [[nodiscard]] bool has_next() const { return started < count && !error; }
  [[nodiscard]] bool is_done() const { return !has_next() && running == 0; }
  [[nodiscard]] bool is_cancelled() const {
    return ticket.stop.stop_requested() || (parent != nullptr && parent->is_cancelled());
  }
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
  for (std::thread& worker : workers_) worker.join();
}

void Pool::for_each(std::size_t count, const std::function<void(std::size_t)>& body, const Ticket& ticket) {
  if (count == 0) return;
  const bool is_inside = current_ != nullptr && current_->pool == this;
  Loop loop{body, count, is_inside ? current_ : nullptr, this, ticket};
  if (is_inside) {
    loop.ticket.priority = current_->ticket.priority;
    loop.ticket.takes_one_thread = current_->ticket.takes_one_thread;
    if (!ticket.stop.stop_possible()) loop.ticket.stop = current_->ticket.stop;
  }
  is_inside ? take_part(loop) : wait_outside(loop);
  if (loop.error) std::rethrow_exception(loop.error);
}

void Pool::run(const std::function<void()>& body, const Ticket& ticket) {
  for_each(
      1, [&](std::size_t /*item*/) { body(); }, ticket);
}

void Pool::stop_if_cancelled() {
  if (current_ != nullptr && current_->is_cancelled()) throw Cancelled();
}

std::stop_token Pool::stop_token() { return current_ != nullptr ? current_->ticket.stop : std::stop_token(); }

void Pool::open(Loop& loop) {
  while (workers_.size() < size_) workers_.emplace_back([this] { work(); });
  open_.insert(
      std::ranges::find_if(open_, [&](const Loop* other) { return other->ticket.priority < loop.ticket.priority; }),
      &loop);
  if (loop.count > 1 || loop.parent == nullptr) changed_.notify_all();
}

void Pool::wait_outside(Loop& loop) {
  const std::stop_callback leave_queue(loop.ticket.stop, [&] {
    const std::scoped_lock lock(mutex_);
    if (loop.has_next()) loop.error = std::make_exception_ptr(Cancelled());
    open_.remove(&loop);
    changed_.notify_all();
  });
  std::unique_lock lock(mutex_);
  if (loop.has_next()) open(loop);
  changed_.wait(lock, [&] { return loop.is_done(); });
}

void Pool::take_part(Loop& loop) {
  std::unique_lock lock(mutex_);
  if (!loop.ticket.takes_one_thread) open(loop);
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
}

void Pool::run_next(Loop& loop, std::unique_lock<std::mutex>& lock) {
  const std::size_t item = loop.started++;
  ++loop.running;
  if (!loop.has_next()) open_.remove(&loop);
  lock.unlock();
  std::exception_ptr error;
  const Loop* const outer = std::exchange(current_, &loop);
  try {
    stop_if_cancelled();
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
  error = nullptr;
  if (--loop.running == 0 && !loop.has_next()) changed_.notify_all();
}

void Pool::work() {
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
