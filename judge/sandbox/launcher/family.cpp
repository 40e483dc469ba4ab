#include "sandbox/launcher/family.h"

#include <linux/kcmp.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>
#include <utility>

namespace judge::launcher {
namespace {

bool is_fork(const Call& call) {
#ifdef SYS_fork
  if (call.number() == SYS_fork || call.number() == SYS_vfork) return true;
#endif
  return call.number() == SYS_clone && (call.argument(0) & protocol::forbidden_clone_flags) == 0;
}

// A page that they share counts once. So does a process that has its parent's memory, as between vfork and exec.
Bytes memory_together(const std::vector<pid_t>& processes) {
  Bytes total;
  for (auto process = processes.begin(); process != processes.end(); ++process) {
    const auto is_twin = [&](pid_t other) { return ::syscall(SYS_kcmp, other, *process, KCMP_VM, 0, 0) == 0; };
    if (std::none_of(processes.begin(), process, is_twin)) total += share_of_memory(*process);
  }
  return total;
}

}  // namespace

std::vector<pid_t> Family::members() {
  std::vector<pid_t> found = descendants_of(::getpid());
  // An orphan that has ended is ours to clear away, as init would.
  std::erase_if(found, [this](pid_t process) {
    note_cpu(process);
    return process != first_ && ::waitpid(process, nullptr, WNOHANG | __WALL) == process;
  });
  std::erase_if(cpu_, [](const auto& known) { return ::getpgid(known.first) < 0; });
  return found;
}

// Each process's own clock: a parent that ignores SIGCHLD is never charged for its children.
void Family::note_cpu(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return;
  const Duration now = std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
  const Duration before = std::exchange(cpu_[process], now);
  total_cpu_ += now >= before ? now - before : now;
}

Sample Family::sample() {
  const std::vector<pid_t> processes = members();
  Sample all{.cpu = total_cpu_};
  for (const pid_t process : processes) {
    const Sample one = sample_tree(process, false);
    all.memory += one.memory;
    all.page_tables += one.page_tables;
    all.threads += one.threads;
  }
  // A process that ends in mid-count leaves its pages to be counted again, so a new peak is measured twice.
  for (int count = 0; count < 2 && processes.size() > 1 && all.memory > peak_; ++count)
    all.memory = std::min(all.memory, memory_together(processes));
  all.memory = peak_ = std::max(peak_, all.memory);
  return all;
}

bool Family::admits_another(pid_t thread) {
  forking_.erase(thread);
  const auto has_room = [this] { return std::ssize(members()) + std::ssize(forking_) < most_; };
  // A thread that sleeps or has gone is past its fork. One that runs is given a moment to be.
  for (int wait = 0; !forking_.empty() && !has_room(); ++wait) {
    std::erase_if(forking_, [&](pid_t other) { return wait == 50 || is_thread_asleep(other); });
    if (!forking_.empty()) ::usleep(1000);
  }
  return has_room() && forking_.insert(thread).second;
}

bool Family::is_own(pid_t target) const {
  return target == 0 || target == -first_ || (target > 0 && ::getpgid(target) == first_);
}

bool Family::answer(const Call& call) {
  if (is_fork(call)) {
    const bool admitted = admits_another(call.thread());
    was_full_ |= !admitted;
    admitted ? call.proceed() : call.fail(EAGAIN);
    return true;
  }
  const bool signals = call.number() == SYS_kill || call.number() == SYS_tgkill;
  const bool exits = call.number() == SYS_exit_group || call.number() == SYS_exit;
  if (!exits && !(signals && is_own(call.int_argument(0)))) {
    const bool is_gone = signals && call.int_argument(0) > 0 && ::getpgid(call.int_argument(0)) < 0;
    if (is_gone) call.fail(ESRCH);
    return is_gone;
  }
  forking_.erase(call.thread());
  sample();  // It may be the last sight of a process.
  call.proceed();
  return true;
}

}  // namespace judge::launcher
