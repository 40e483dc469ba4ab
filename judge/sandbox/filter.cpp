#include "sandbox/filter.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <memory>

#include "base/error.h"
#include "base/fd.h"
#include "base/strings.h"

namespace judge {
namespace {

// Calls that act only on the caller, or on files as the mounts or Landlock allow.
constexpr std::string_view harmless_calls =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range close "
    "close_range dup dup2 dup3 pipe pipe2 creat fsync fdatasync ftruncate fadvise64 stat fstat lstat newfstatat statx "
    "statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask "
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 "
    "brk munmap mprotect madvise msync mincore membarrier pkey_alloc pkey_free pkey_mprotect "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd "
    "eventfd2 "
    "futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack restart_syscall "
    "pause alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups capget getrlimit "
    "setrlimit getrusage getrandom uname sysinfo execve exit exit_group wait4 waitid "
    // The launcher's own. The first two need a socket; program_filter narrows or removes the others.
    "sendmsg recvmsg fork vfork kill tgkill setsid prctl seccomp landlock_create_ruleset landlock_add_rule "
    "landlock_restrict_self";

constexpr std::string_view tool_calls = "link linkat symlink symlinkat fallocate flock recvfrom sendto shutdown";
// Landlock does not govern these, so there they report success and do nothing.
constexpr std::string_view metadata_calls = "chmod fchmod fchmodat utime utimes utimensat";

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
  void refuse(std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
    on(names, SCMP_ACT_ERRNO(EPERM), conditions);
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

// Shared anonymous memory is left out: its pages can be kept while they count as nobody's resident size.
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

// Before Linux 6.2, Landlock lets O_TRUNC empty a file that is not opened for writing.
void allow_opening(FilterBuilder& filter, std::string_view call, unsigned flags) {
  filter.allow(call, {bits(flags, O_ACCMODE | O_TRUNC, O_RDONLY)});
  filter.allow(call, {bits(flags, O_ACCMODE, O_WRONLY)});
  filter.allow(call, {bits(flags, O_ACCMODE, O_RDWR)});
}

}  // namespace

protocol::Filter standing_filter(Isolation isolation, bool forks, Bytes largest_request) {
  const auto largest = static_cast<scmp_datum_t>(largest_request.count);
  FilterBuilder filter(isolation == Isolation::none ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(ENOSYS));
  kill_huge_requests(filter, largest);
  if (isolation == Isolation::none) return filter.build();

  filter.allow(harmless_calls);
  allow_mappings(filter, largest);
  allow_opening(filter, "open", 1);
  allow_opening(filter, "openat", 2);
  constexpr scmp_datum_t new_namespaces =
      CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  filter.allow("clone", {bits(0, new_namespaces | CLONE_PARENT, 0)});
  filter.allow("prlimit64", {int_is(0, 0)});
  // Not F_SETOWN, leases or notices, each of which can signal another process.
  for (const scmp_datum_t command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    filter.allow("fcntl", {int_is(1, command)});
  }
  for (const scmp_datum_t request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", {int_is(1, request)});
  }
  filter.refuse("socket ptrace");
  filter.on("getsockopt getsockname getpeername", SCMP_ACT_ERRNO(ENOTSOCK));
  if (forks) {
    filter.allow(tool_calls);
    filter.on(metadata_calls, isolation == Isolation::namespaces ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(0));
    // A datagram pair could be aimed at a named socket; these two cannot.
    for (const scmp_datum_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
      filter.allow("socketpair", {int_is(0, AF_UNIX), bits(1, 0xf, type)});
    }
  }
  return filter.build();
}

protocol::Filter program_filter(Isolation isolation, bool forks) {
  if (isolation == Isolation::none) return {};
  FilterBuilder filter(SCMP_ACT_ALLOW);
  if (!forks) {
    filter.refuse("fork vfork");
    filter.refuse("clone", {bits(0, CLONE_THREAD, 0)});
  }
  if (!forks || isolation == Isolation::landlock) {
    filter.refuse("kill tgkill", {compares(0, SCMP_CMP_NE, protocol::own_pid_placeholder)});
  }
  filter.refuse("setsid seccomp");
  for (const scmp_datum_t option : {PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP}) {
    filter.refuse("prctl", {int_is(0, option)});
  }
  return filter.build();
}

}  // namespace judge
