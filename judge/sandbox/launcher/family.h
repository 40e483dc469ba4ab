#pragma once

#include <map>
#include <set>

#include "sandbox/launcher/call.h"
#include "sandbox/launcher/launcher.h"

namespace judge::launcher {

// The processes of a submission that may have several. They fork, signal and exit only by asking the launcher, which
// adopts those whose parent has ended, and none can leave the first one's process group.
class Family {
 public:
  Family(pid_t first, int most) : first_(first), most_(most) {}

  // Returns whether the call was one of those three kinds, and is answered.
  bool answer(const Call& call);
  // All of them together. The CPU time includes those that have ended.
  Sample sample();
  [[nodiscard]] bool was_full() const { return was_full_; }

 private:
  bool admits_another(pid_t thread);
  [[nodiscard]] bool is_own(pid_t target) const;
  std::vector<pid_t> members();
  void note_cpu(pid_t process);

  pid_t first_;
  int most_;
  std::set<pid_t> forking_;  // Threads that were let fork, and whose children may not show yet.
  std::map<pid_t, Duration> cpu_;
  Duration total_cpu_{};
  Bytes peak_;
  bool was_full_ = false;
};

}  // namespace judge::launcher
