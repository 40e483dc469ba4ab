#include "cli/signals.h"

#include <csignal>
#include <thread>

#include <unistd.h>
#include <atomic>
#include "base/os/shutdown.h"

namespace judge {
namespace {

std::atomic<void (*)()> interrupt_handler = nullptr;

void await_interrupt(sigset_t signals) {
  int signal = 0;
  ::sigwait(&signals, &signal);
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);  // A second Ctrl-C ends us at once.
  if (const auto handler = interrupt_handler.load()) {
    handler();
    while (true) ::pause();
  }
  begin_shutdown();
  std::raise(signal);
}

}  // namespace

void on_interrupt(void (*handler)()) { interrupt_handler = handler; }

void handle_interrupts() {
  std::signal(SIGXFSZ, [](int /*signal*/) {});  // A write past `ulimit -f` then fails, as on a full disk.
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

}  // namespace judge
