#pragma once

#include <set>

#include "sandbox/launcher/call.h"

namespace judge::launcher {

// A script makes a process group in order to end a program with all that it started, as `timeout` does. A real group
// would be out of the launcher's reach, so the launcher plays them: a group is its leader with its descendants.
class PlayedGroups {
 public:
  explicit PlayedGroups(pid_t first) : first_(first) {}

  // Returns whether the call was about groups, and is answered.
  bool answer(const Call& call);

 private:
  [[nodiscard]] bool is_own(pid_t process) const;
  [[nodiscard]] pid_t leader_of(pid_t process) const;
  void signal_group(const Call& call, pid_t leader) const;

  pid_t first_;
  std::set<pid_t> leaders_;
};

}  // namespace judge::launcher
