#include "sandbox/launcher/groups.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {

bool PlayedGroups::is_own(pid_t process) const { return process > 0 && ::getpgid(process) == first_; }

pid_t PlayedGroups::leader_of(pid_t process) const {
  while (is_own(process) && !leaders_.contains(process)) process = parent_of(process);
  return is_own(process) ? process : first_;
}

void PlayedGroups::signal_group(const Call& call, pid_t leader) const {
  if (!is_own(leader)) return call.fail(ESRCH);
  std::vector<pid_t> members = descendants_of(leader);
  members.push_back(leader);
  const int signal = call.int_argument(1);
  for (const pid_t member : members) ::kill(member, signal);
  call.finish(true);
}

bool PlayedGroups::answer(const Call& call) {
  const int number = call.number();
  const pid_t named = number == SYS_setsid ? 0 : call.int_argument(0);
  const bool signals_a_group = number == SYS_kill && named <= 0 && named != INT_MIN;
  if (!signals_a_group && number != SYS_setsid && number != SYS_setpgid && number != SYS_getpgid) return false;
  const pid_t process = named == 0 ? process_of(call.thread()) : named;
  if (signals_a_group) {
    signal_group(call, named == 0 ? leader_of(process) : -named);
  } else if (!is_own(process)) {
    call.fail(ESRCH);
  } else if (number == SYS_getpgid) {
    call.give(leader_of(process));
  } else {
    std::erase_if(leaders_, [this](pid_t leader) { return !is_own(leader); });
    leaders_.insert(process);
    call.give(number == SYS_setsid ? process : 0);
  }
  return true;
}

}  // namespace judge::launcher
