#include "sandbox/launcher/groups.h"

#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {

namespace {

rlimit lock_limit_of(pid_t process) {
  rlimit limit{};
  ::prlimit(process, RLIMIT_LOCKS, nullptr, &limit);
  return limit;
}

}  // namespace

bool PlayedGroups::is_own(pid_t process) const { return process > 0 && ::getpgid(process) == first_; }

pid_t PlayedGroups::leader_of(pid_t process) const {
  const rlim_t label = lock_limit_of(process).rlim_cur;
  return label == lock_limit_of(0).rlim_cur ? first_ : static_cast<pid_t>(label);
}

void PlayedGroups::signal_group(const Call& call, pid_t leader) const {
  std::vector<pid_t> members = descendants_of(::getpid());
  std::erase_if(members, [&](pid_t process) { return !is_own(process) || leader_of(process) != leader; });
  if (members.empty()) return call.fail(ESRCH);
  const int signal = call.int_argument(1);
  for (const pid_t member : members) ::kill(member, signal);
  call.finish(true);
}

bool PlayedGroups::answer(const Call& call) const {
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
    const pid_t leader = number == SYS_setpgid && call.int_argument(1) > 0 ? call.int_argument(1) : process;
    const rlimit label{static_cast<rlim_t>(leader), lock_limit_of(process).rlim_max};
    ::prlimit(process, RLIMIT_LOCKS, &label, nullptr);
    call.give(number == SYS_setsid ? process : 0);
  }
  return true;
}

}  // namespace judge::launcher
