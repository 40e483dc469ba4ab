#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

// Everything that the child needs. It shares our memory and descriptors until it calls exec, and makes system calls
// only.
struct Plan {
  const protocol::Setup& setup;
  const Landlock* landlock;
  const protocol::Request& request;
  Streams streams;
  protocol::Filter filter;  // Room for the child to work in.
  std::vector<char*> arguments;
  std::vector<char*> environment;
  Bytes half_of_ram{::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE) / 2};
  const char* failed_step = nullptr;  // Written by the child.
  int error = 0;
  int listener = -1;
};

std::vector<char*> pointers_to(protocol::Texts& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool redirect(Streams streams) {
  return ::dup2(streams.input, STDIN_FILENO) >= 0 && ::dup2(streams.output, STDOUT_FILENO) >= 0 &&
         ::dup2(streams.errors, STDERR_FILENO) >= 0;
}

// As much of `wanted` as the hard limit that we inherited allows.
bool set_limit(__rlimit_resource resource, std::int64_t wanted) {
  rlimit limit{};
  if (::getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(static_cast<rlim_t>(wanted), limit.rlim_max);
  return ::setrlimit(resource, &limit) == 0;
}

// The hard limit stays, as programs raise the soft one to it or to infinity. The memory limit holds all the same.
bool set_stack(Bytes wanted) {
  rlimit limit{};
  if (::getrlimit(RLIMIT_STACK, &limit) != 0) return false;
  limit.rlim_cur = std::min(static_cast<rlim_t>(wanted.count), limit.rlim_max);
  return ::setrlimit(RLIMIT_STACK, &limit) == 0;
}

// The watcher enforces time and memory. These are backstops, in case it cannot get a core.
bool apply_limits(const Plan& plan) {
  constexpr std::int64_t unlimited = -1;
  const Limits& limits = plan.request.limits;
  // Well above the memory limit, so that deep recursion passes that limit before it can crash. Each new thread asks
  // for as much again, which a small host must be able to promise.
  const Bytes stack = std::max(std::min(mebibytes(1024), plan.half_of_ram), limits.memory + mebibytes(64));
  // Outside a user namespace this would count all of the user's processes.
  const bool counts_own_threads = plan.setup.isolation == Isolation::namespaces;
  return set_stack(stack) && set_limit(RLIMIT_FSIZE, limits.output.count + 1) &&
         set_limit(RLIMIT_CPU,
                   std::chrono::ceil<std::chrono::seconds>(limits.cpu).count() * (plan.request.laps + 1) + 2) &&
         set_limit(RLIMIT_AS, unlimited) && set_limit(RLIMIT_DATA, unlimited) &&
         set_limit(RLIMIT_NPROC, counts_own_threads ? 2L * most_threads : unlimited) &&
         set_limit(RLIMIT_CORE, 1);  // Unlike 0, 1 also stops a dump that is piped to a crash reporter.
}

// Returns the listener if `flags` ask for one.
long install_filter(Plan& plan, unsigned long flags) {
  const auto pid = static_cast<std::uint32_t>(::getpid());
  const bool listens = (flags & SECCOMP_FILTER_FLAG_NEW_LISTENER) != 0;
  std::ranges::transform(plan.setup.filter, plan.filter.begin(), [&](sock_filter instruction) {
    if (instruction.k == protocol::own_pid_placeholder) instruction.k = pid;
    if (instruction.code == (BPF_RET | BPF_K) && (instruction.k & SECCOMP_RET_ACTION_FULL) == SECCOMP_RET_TRACE) {
      const std::uint32_t error = instruction.k & SECCOMP_RET_DATA;
      instruction.k = error == 0 ? SECCOMP_RET_ALLOW : SECCOMP_RET_ERRNO | error;
      if (listens) instruction.k = SECCOMP_RET_USER_NOTIF;
    }
    return instruction;
  });
  const sock_fprog program{static_cast<unsigned short>(plan.filter.size()), plan.filter.data()};
  return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

// gVisor has no listeners, and Linux gives none to a process whose container already has one.
bool confine(Plan& plan) {
  // Without SPEC_ALLOW, kernels before 5.16 slow down every filtered program, which would distort its time.
  constexpr unsigned long fast = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  constexpr unsigned long listen = fast | SECCOMP_FILTER_FLAG_NEW_LISTENER;
  // Linux 5.19: a signal does not interrupt a call that the launcher has begun to answer.
  constexpr unsigned long uninterrupted = 1UL << 5U;
  // Linux 5.7. It means nothing with one thread, but shows that the kernel can let a call proceed (5.5).
  constexpr unsigned long recent = SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
  const bool isolated = plan.setup.isolation != Isolation::none;
  for (const unsigned long flags : {listen | uninterrupted, listen | recent}) {
    if (isolated && plan.listener < 0) plan.listener = static_cast<int>(install_filter(plan, flags));
  }
  return plan.listener >= 0 || install_filter(plan, fast) == 0 || install_filter(plan, 0) == 0 || !isolated;
}

bool unblock_signals() {
  sigset_t none;
  return ::sigemptyset(&none) == 0 && ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0;
}

// The file is busy while a child that the judge is starting still holds the descriptor that it was written through.
bool execute(const Plan& plan) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    ::execve(plan.arguments[0], plan.arguments.data(), plan.environment.data());
    if (errno != ETXTBSY) break;
    ::usleep(1000);
  }
  return false;
}

int become_program(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  const auto step = [&plan](const char* name, bool ok) {
    if (ok) return;
    plan.failed_step = name;
    plan.error = errno;
    ::_exit(1);
  };
  step("redirect the streams of", redirect(plan.streams));
  step("tie to the launcher", ::setsid() >= 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && unblock_signals());
  step("enter the working folder of", ::chdir(plan.request.folder.c_str()) == 0);
  step("apply Landlock to", plan.landlock == nullptr || plan.landlock->restrict_self());
  step("limit", apply_limits(plan));
  step("filter the system calls of", confine(plan));
  // Last: the listener needed a number.
  step("limit", set_limit(RLIMIT_NOFILE, plan.setup.forks ? most_files_of_a_tool : most_files));
  step("run", execute(plan));
  return 1;
}

}  // namespace

Started start_program(const protocol::Setup& setup, const Landlock* landlock, protocol::Request& request,
                      Streams streams) {
  Plan plan{
      setup, landlock, request, streams, setup.filter, pointers_to(request.command), pointers_to(request.environment)};
  alignas(16) static char stack[64 * 1024];
  const pid_t pid = ::clone(become_program, std::end(stack), CLONE_VM | CLONE_FILES | CLONE_VFORK | SIGCHLD, &plan);
  require(pid >= 0, "start a process");
  errno = plan.error;
  if (plan.failed_step != nullptr) require(false, plan.failed_step, request.command.front());
  static const int null = ::open("/dev/null", O_RDWR | O_CLOEXEC);
  require(redirect({null, null, null}), "let go of a program's streams");
  // Linux 6.6: each side wakes the other on its own core, which makes a call several times quicker.
  constexpr unsigned long set_flags = SECCOMP_IOW(4, std::uint64_t);
  if (plan.listener >= 0) ::ioctl(plan.listener, set_flags, 1UL);
  return {pid, plan.listener};
}

}  // namespace judge::launcher
