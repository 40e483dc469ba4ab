#pragma once

#include "sandbox/launcher/call.h"

namespace judge::launcher {

// A script makes a process group in order to end a program with all that it started, as `timeout` does. A real group
// would be out of the launcher's reach, so the launcher plays them. It writes the leader's id in a member's
// RLIMIT_LOCKS, which Linux does not enforce, and which children inherit and orphans keep.
class PlayedGroups {
 public:
  explicit PlayedGroups(pid_t first) : first_(first) {}

  // Returns whether the call was about groups, and is answered.
  [[nodiscard]] bool answer(const Call& call) const;

 private:
  [[nodiscard]] bool is_own(pid_t process) const;
  [[nodiscard]] pid_t leader_of(pid_t process) const;
  void signal_group(const Call& call, pid_t leader) const;

  pid_t first_;
};

}  // namespace judge::launcher
