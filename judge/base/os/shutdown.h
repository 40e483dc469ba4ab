#pragma once

#include <functional>
#include <list>

namespace judge {

// For a process that is about to end in mid-work: runs every live OnShutdown, the newest first.
void begin_shutdown();

// Never returns once a shutdown has begun. The clean-up pulls files from under running jobs, so whatever they conclude
// after that must not be published.
void stall_if_shutting_down();

class OnShutdown {
 public:
  explicit OnShutdown(std::function<void()> action);
  OnShutdown(OnShutdown&&) = delete;
  ~OnShutdown();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace judge
