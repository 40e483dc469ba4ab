#pragma once

#include <functional>
#include <list>

namespace judge {

// From here on, Ctrl-C, SIGTERM and SIGHUP run every live OnInterrupt and then end the process by that signal.
// Call it before any thread starts.
void handle_interrupts();

// Never returns once an interrupt is being handled. The clean-up pulls files from under running jobs, so whatever
// they conclude after that must not be published.
void stall_if_interrupted();

class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> action);
  OnInterrupt(OnInterrupt&&) = delete;
  ~OnInterrupt();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace judge
