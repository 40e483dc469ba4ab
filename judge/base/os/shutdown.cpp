#include "base/os/shutdown.h"

#include <mutex>

namespace judge {
namespace {

struct ShutdownActions {
  std::recursive_mutex mutex;  // The thread that shuts down takes it and never gives it back.
  std::list<std::function<void()>> newest_first;
};

ShutdownActions& shutdown_actions() {
  static auto* const actions = new ShutdownActions;  // Never destroyed: that thread outlives main.
  return *actions;
}

}  // namespace

void begin_shutdown() {
  shutdown_actions().mutex.lock();
  for (const auto& action : shutdown_actions().newest_first) {
    try {
      action();
    } catch (const std::exception&) {
      continue;  // The other actions still have their clearing up to do.
    }
  }
}

void stall_if_shutting_down() { const std::scoped_lock lock(shutdown_actions().mutex); }

OnShutdown::OnShutdown(std::function<void()> action) {
  ShutdownActions& actions = shutdown_actions();
  const std::scoped_lock lock(actions.mutex);
  place_ = actions.newest_first.insert(actions.newest_first.begin(), std::move(action));
}

OnShutdown::~OnShutdown() {
  const std::scoped_lock lock(shutdown_actions().mutex);
  shutdown_actions().newest_first.erase(place_);
}

}  // namespace judge
