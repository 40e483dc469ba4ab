#include "base/os/interrupt.h"

#include <csignal>
#include <mutex>
#include <thread>

namespace judge {
namespace {

struct InterruptActions {
  std::recursive_mutex mutex;  // The handling thread takes it and never gives it back.
  std::list<std::function<void()>> newest_first;
};

InterruptActions& interrupt_actions() {
  static auto* const actions = new InterruptActions;  // Never destroyed: the handling thread outlives main.
  return *actions;
}

void await_interrupt(sigset_t signals) {
  int signal = 0;
  ::sigwait(&signals, &signal);
  interrupt_actions().mutex.lock();
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);  // A second Ctrl-C ends us at once.
  for (const auto& action : interrupt_actions().newest_first) {
    try {
      action();
    } catch (const std::exception&) {
      continue;  // The other actions still have their clearing up to do.
    }
  }
  std::raise(signal);
}

}  // namespace

void handle_interrupts() {
  sigset_t signals;
  ::sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    ::sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) ::sigaddset(&signals, signal);  // Honour nohup.
  }
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(await_interrupt, signals).detach();
}

void stall_if_interrupted() { const std::scoped_lock lock(interrupt_actions().mutex); }

OnInterrupt::OnInterrupt(std::function<void()> action) {
  InterruptActions& actions = interrupt_actions();
  const std::scoped_lock lock(actions.mutex);
  place_ = actions.newest_first.insert(actions.newest_first.begin(), std::move(action));
}

OnInterrupt::~OnInterrupt() {
  const std::scoped_lock lock(interrupt_actions().mutex);
  interrupt_actions().newest_first.erase(place_);
}

}  // namespace judge
