#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

// Everything that the child needs. It shares our memory until it calls exec, and makes system calls only.
struct Plan {
  const protocol::Setup& setup;
  const Landlock* landlock;
  const protocol::Request& request;
  Streams streams;
  protocol::Filter filter;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  Bytes half_of_ram{::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE) / 2};
  const char* failed_step = nullptr;  // Written by the child.
  int error = 0;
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

// The watcher enforces time and memory. These are backstops, in case it cannot get a core.
bool apply_limits(const Plan& plan) {
  constexpr std::int64_t unlimited = -1;
  const Limits& limits = plan.request.limits;
  // Well above the memory limit, so that deep recursion passes that limit before it can crash. Each new thread asks
  // for as much again, which a small host must be able to promise.
  const Bytes stack = std::max(std::min(mebibytes(1024), plan.half_of_ram), limits.memory + mebibytes(64));
  // Outside a user namespace this would count all of the user's processes.
  const bool counts_own_threads = plan.setup.isolation == Isolation::namespaces;
  return set_limit(RLIMIT_STACK, stack.count) && set_limit(RLIMIT_FSIZE, limits.output.count + 1) &&
         set_limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.cpu).count() + 2) &&
         set_limit(RLIMIT_NOFILE, plan.setup.forks ? 1024 : 64) && set_limit(RLIMIT_AS, unlimited) &&
         set_limit(RLIMIT_DATA, unlimited) &&
         set_limit(RLIMIT_NPROC, counts_own_threads ? 2L * most_threads : unlimited) &&
         set_limit(RLIMIT_CORE, 1);  // Unlike 0, 1 also stops a dump that is piped to a crash reporter.
}

bool install_own_filter(protocol::Filter& filter) {
  const auto pid = static_cast<std::uint32_t>(::getpid());
  for (sock_filter& instruction : filter) {
    if (instruction.k == protocol::own_pid_placeholder) instruction.k = pid;
  }
  return filter.empty() || install_filter(filter);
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
  step("filter the system calls of", install_own_filter(plan.filter));
  step("run", execute(plan));
  return 1;
}

}  // namespace

bool install_filter(protocol::Filter& filter) {
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  // Without SPEC_ALLOW, kernels before 5.16 slow down every filtered program, which would distort its time.
  return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0 ||
         (errno == EINVAL && ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0);
}

pid_t start_program(const protocol::Setup& setup, const Landlock* landlock, protocol::Request& request,
                    Streams streams) {
  Plan plan{setup,
            landlock,
            request,
            streams,
            setup.program_filter,
            pointers_to(request.command),
            pointers_to(request.environment)};
  alignas(16) static char stack[64 * 1024];
  const pid_t pid = ::clone(become_program, std::end(stack), CLONE_VM | CLONE_VFORK | SIGCHLD, &plan);
  require(pid >= 0, "start a process");
  errno = plan.error;
  if (plan.failed_step != nullptr) require(false, plan.failed_step, request.command.front());
  return pid;
}

}  // namespace judge::launcher
