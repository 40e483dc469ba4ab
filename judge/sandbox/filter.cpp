#include "sandbox/filter.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <climits>
#include <memory>

#include <unistd.h>
#include "base/error.h"
#include "base/os/fd.h"
#include "base/text/strings.h"

namespace judge {
namespace {

// Calls that act only on the caller, or on files as the mounts or Landlock allow.
constexpr std::string_view harmless_calls =
    "write writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range close "
    "close_range dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate fadvise64 readahead fstat statfs fstatfs getdents "
    "getdents64 getcwd fchdir umask "
    "brk munmap mprotect madvise msync mincore membarrier pkey_alloc pkey_free pkey_mprotect "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd "
    "eventfd2 signalfd4 timerfd_create timerfd_settime timerfd_gettime "
    "futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack restart_syscall "
    "pause alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "timer_create timer_settime timer_gettime timer_getoverrun timer_delete "
    "getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups capget getrlimit "
    "getrusage getrandom uname sysinfo execve wait4 waitid "
    // These need a socket, and the only ones to be had are the ends of a pair.
    "sendto recvfrom recvmsg shutdown getsockopt getsockname getpeername";

constexpr std::string_view looking_calls = "stat lstat access faccessat faccessat2 chdir";
constexpr std::string_view changing_calls = "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2";
// make starts each command with setresuid, which without capabilities can change nothing.
constexpr std::string_view tool_calls = "link linkat symlink symlinkat flock sendmsg setresuid setresgid";
// Landlock does not govern these, so there they never reach the kernel.
constexpr std::string_view mode_calls = "chmod fchmod fchmodat";
constexpr std::string_view date_calls = "utime utimes utimensat";
constexpr std::string_view forbidden_names = "socket ptrace fork vfork clone kill tgkill setsid seccomp prctl";

// Hands a call to the launcher; protocol::Filter explains the form.
constexpr std::uint32_t ask_or_fail(std::uint32_t error) { return SCMP_ACT_TRACE(error); }
constexpr std::uint32_t ask_or_allow = SCMP_ACT_TRACE(0);

bool is_counted(Forking forking) { return forking == Forking::counted || forking == Forking::counted_tool; }

class FilterBuilder {
 public:
  explicit FilterBuilder(std::uint32_t otherwise) : context_(::seccomp_init(otherwise), ::seccomp_release) {
    if (!context_) throw Fault("cannot start a seccomp filter");
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  // Applies `action` to each call in `names` whose arguments meet all of `conditions`.
  void on(std::string_view names, std::uint32_t action, const std::vector<scmp_arg_cmp>& conditions = {}) {
    for (const std::string& name : words_of(names)) {
      const int call = ::seccomp_syscall_resolve_name(name.c_str());
      if (call < 0) continue;  // This architecture lacks it.
      const int error = ::seccomp_rule_add_array(context_.get(), action, call, static_cast<unsigned>(conditions.size()),
                                                 conditions.data());
      if (error != 0) throw_system_fault("add a seccomp rule for", name, -error);
    }
  }
  void allow(std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
    on(names, SCMP_ACT_ALLOW, conditions);
  }
  // They report success and do nothing.
  void pretend(std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
    on(names, SCMP_ACT_ERRNO(0), conditions);
  }

  [[nodiscard]] protocol::Filter build() const {
    const Fd file = Fd::in_memory();
    if (const int error = ::seccomp_export_bpf(context_.get(), file.get()); error != 0) {
      throw_system_fault("build a seccomp filter", {}, -error);
    }
    protocol::Filter filter(file.size().size() / sizeof(sock_filter));
    file.content().copy(reinterpret_cast<char*>(filter.data()), file.size().size());
    return filter;
  }

 private:
  std::unique_ptr<void, decltype(&::seccomp_release)> context_;
};

scmp_arg_cmp bits(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
// The kernel reads only the low half of an int argument.
scmp_arg_cmp int_is(unsigned argument, scmp_datum_t value) { return bits(argument, 0xffffffff, value); }
scmp_arg_cmp compares(unsigned argument, scmp_compare how, scmp_datum_t value) { return {argument, how, value, 0}; }

void kill_huge_requests(FilterBuilder& filter, scmp_datum_t largest) {
  filter.on("mmap", SCMP_ACT_KILL_PROCESS,
            {compares(1, SCMP_CMP_GT, largest), bits(2, PROT_WRITE, PROT_WRITE), bits(3, MAP_NORESERVE, 0)});
  filter.on("mremap", SCMP_ACT_KILL_PROCESS, {compares(2, SCMP_CMP_GT, largest)});
}

// Shared anonymous memory is left to the launcher, which caps it.
void allow_mappings(FilterBuilder& filter, scmp_datum_t largest) {
  for (const scmp_datum_t kind : {0, MAP_SHARED, MAP_ANONYMOUS}) {
    constexpr scmp_datum_t kinds = MAP_SHARED | MAP_ANONYMOUS;
    filter.allow("mmap", {compares(1, SCMP_CMP_LE, largest), bits(3, kinds, kind)});
    // Runtimes and sanitizers reserve vast ranges that they hardly touch.
    filter.allow("mmap", {bits(2, PROT_WRITE, 0), bits(3, kinds, kind)});
    filter.allow("mmap", {bits(3, kinds | MAP_NORESERVE, kind | MAP_NORESERVE)});
  }
  filter.allow("mremap", {compares(2, SCMP_CMP_LE, largest)});
}

// Before Linux 6.2, Landlock lets O_TRUNC empty a file that is not opened for writing, so that has no rule.
void allow_paths(FilterBuilder& filter, std::uint32_t looking, std::uint32_t changing) {
  for (const auto& [call, flags] : {std::pair("open", 1U), std::pair("openat", 2U)}) {
    filter.on(call, looking, {bits(flags, O_ACCMODE | O_TRUNC | O_CREAT, O_RDONLY)});
    filter.on(call, changing, {bits(flags, O_ACCMODE | O_TRUNC | O_CREAT, O_RDONLY | O_CREAT)});
    filter.on(call, changing, {bits(flags, O_ACCMODE, O_WRONLY)});
    filter.on(call, changing, {bits(flags, O_ACCMODE, O_RDWR)});
  }
  for (const auto& [call, flags] : {std::pair("newfstatat", 3U), std::pair("statx", 2U)}) {
    filter.allow(call, {bits(flags, AT_EMPTY_PATH, AT_EMPTY_PATH)});  // The new form of fstat.
    filter.on(call, looking, {bits(flags, AT_EMPTY_PATH, 0)});
  }
  // Every static program starts by reading /proc/self/exe into PATH_MAX bytes, and is spared the wait. realpath, which
  // needs the launcher's /tmp, asks for less.
  for (const auto& [call, size] : {std::pair("readlink", 2U), std::pair("readlinkat", 3U)}) {
    filter.allow(call, {compares(size, SCMP_CMP_GE, PATH_MAX)});
    filter.on(call, looking, {compares(size, SCMP_CMP_LT, PATH_MAX)});
  }
  filter.on(looking_calls, looking);
  filter.on(changing_calls, changing);
}

void allow_descriptors(FilterBuilder& filter, Forking forking) {
  // Not F_SETOWN, leases or notices, each of which can signal another process.
  for (const scmp_datum_t command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK}) {
    filter.allow("fcntl", {int_is(1, command)});
  }
  // A real lock on a system file could hold up another process. Several of its own need real ones, so they ask.
  for (const scmp_datum_t command : {F_SETLK, F_SETLKW}) {
    if (!is_counted(forking)) filter.pretend("fcntl", {int_is(1, command)});
  }
  for (const scmp_datum_t request : {TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", {int_is(1, request)});
  }
  // A datagram pair could be aimed at a named socket; these two cannot.
  for (const scmp_datum_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.allow("socketpair", {int_is(0, AF_UNIX), bits(1, 0xf, type)});
  }
  filter.on("getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr", SCMP_ACT_ERRNO(ENOTSUP));
}

void allow_own_settings(FilterBuilder& filter, Forking forking) {
  for (const scmp_datum_t self : {0U, protocol::own_pid_placeholder}) {
    filter.allow(forking == Forking::counted_tool ? "getsid" : "getpgid getsid", {int_is(0, self)});
    filter.allow("getpriority", {int_is(0, PRIO_PROCESS), int_is(1, self)});
    filter.pretend("setpriority", {int_is(0, PRIO_PROCESS), int_is(1, self)});
  }
  filter.pretend("sched_setaffinity sched_setscheduler mlock munlock mlockall munlockall");
  // Not those that would take it out of the launcher's reach, such as PR_SET_PDEATHSIG and PR_SET_DUMPABLE.
  for (const scmp_datum_t option : {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_CAPBSET_READ, PR_SET_TIMERSLACK,
                                    PR_SET_THP_DISABLE, PR_SVE_GET_VL, PR_SVE_SET_VL}) {
    filter.allow("prctl", {int_is(0, option)});
  }
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  filter.allow("setrlimit");
  if (stack.rlim_max == RLIM_INFINITY) {
    filter.allow("prlimit64", {int_is(0, 0)});
    return;
  }
  // Nobody can raise this host's hard limit, but the stack is already as large as the memory limit.
  filter.allow("prlimit64", {int_is(0, 0), compares(1, SCMP_CMP_LT, RLIMIT_STACK)});
  filter.allow("prlimit64", {int_is(0, 0), compares(1, SCMP_CMP_GT, RLIMIT_STACK)});
  filter.allow("prlimit64", {int_is(0, 0), compares(1, SCMP_CMP_EQ, RLIMIT_STACK), compares(3, SCMP_CMP_NE, 0)});
  filter.pretend("prlimit64", {int_is(0, 0), compares(1, SCMP_CMP_EQ, RLIMIT_STACK), compares(3, SCMP_CMP_EQ, 0)});
}

void allow_processes(FilterBuilder& filter, Isolation isolation, Forking forking) {
  const scmp_datum_t needed = forking == Forking::freely ? 0 : CLONE_THREAD;
  filter.allow("clone", {bits(0, protocol::forbidden_clone_flags | needed, needed)});
  filter.on("clone3", SCMP_ACT_ERRNO(ENOSYS));  // Its flags are in memory, where a filter cannot look.
  filter.on("socket ptrace", ask_or_fail(EPERM));
  // See launcher/family.h. Its forks, like every call that has no rule, go to the launcher.
  filter.on("exit exit_group", is_counted(forking) ? ask_or_allow : SCMP_ACT_ALLOW);
  if (forking == Forking::freely && isolation == Isolation::namespaces) {
    filter.allow("kill tgkill");
  } else if (!is_counted(forking)) {
    filter.allow("kill tgkill", {int_is(0, protocol::own_pid_placeholder)});
  }
}

}  // namespace

protocol::Filter program_filter(Isolation isolation, Forking forking, Bytes largest_request, Console console) {
  const auto largest = static_cast<scmp_datum_t>(largest_request.count);
  FilterBuilder filter(isolation == Isolation::none ? SCMP_ACT_ALLOW : ask_or_fail(ENOSYS));
  kill_huge_requests(filter, largest);
  if (console == Console::terminal)
    filter.pretend("ioctl", {compares(0, SCMP_CMP_EQ, STDOUT_FILENO), int_is(1, TCGETS)});
  if (isolation == Isolation::none) return filter.build();

  filter.allow("ioctl", console == Console::terminal
                            ? std::vector{compares(0, SCMP_CMP_NE, STDOUT_FILENO), int_is(1, TCGETS)}
                            : std::vector{int_is(1, TCGETS)});
  filter.allow(harmless_calls);
  filter.allow("read readv", {compares(0, SCMP_CMP_NE, STDIN_FILENO)});
  filter.on("read readv", console != Console::none ? ask_or_allow : SCMP_ACT_ALLOW,
            {compares(0, SCMP_CMP_EQ, STDIN_FILENO)});
  allow_mappings(filter, largest);
  allow_descriptors(filter, forking);
  allow_own_settings(filter, forking);
  allow_processes(filter, isolation, forking);
  // A counted one's folder has a cap, and fallocate can take room that a file's size does not show.
  filter.on("fallocate", forking == Forking::freely ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(ENOTSUP));
  if (forking == Forking::freely) filter.allow("fork vfork");
  if (forking == Forking::freely || forking == Forking::counted_tool) {
    allow_paths(filter, SCMP_ACT_ALLOW, SCMP_ACT_ALLOW);
    filter.allow(tool_calls);
    if (forking == Forking::counted_tool) filter.pretend("chown fchown lchown fchownat");
    const bool is_open = isolation == Isolation::namespaces;
    const std::uint32_t pretended = is_open ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(0);
    filter.on(date_calls, pretended);
    // A script may run what it has just linked, so the launcher sets the mode for it.
    filter.on(mode_calls, !is_open && forking == Forking::counted_tool ? ask_or_fail(EPERM) : pretended);
  } else {
    allow_paths(filter, isolation == Isolation::landlock ? ask_or_allow : SCMP_ACT_ALLOW, ask_or_allow);
    // The launcher counts on its own flock; see Scratch. Where that could matter, it fails and is named.
    filter.pretend(forking == Forking::counted ? "fchown" : "fchown flock");
    filter.pretend("utimensat", {compares(1, SCMP_CMP_EQ, 0)});
  }
  return filter.build();
}

const std::vector<int>& forbidden_calls() {
  static const std::vector<int> numbers = [] {
    const Strings names = words_of(forbidden_names);
    std::vector<int> found;
    found.reserve(names.size());
    for (const std::string& name : names) found.push_back(::seccomp_syscall_resolve_name(name.c_str()));
    return found;
  }();
  return numbers;
}

}  // namespace judge
