#include "sandbox/inherited_limits.h"

#include <sys/personality.h>
#include <sys/resource.h>

#include "base/error.h"

namespace judge {
namespace {

struct Inherited {
  __rlimit_resource resource;
  const char* subject;
  char flag;  // Of the shell's ulimit.

  [[nodiscard]] rlimit now() const {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return limit;
  }

  void require(rlim_t needed, const std::string& in_words) const {
    if (now().rlim_max >= needed) return;
    throw Fault(
        "the hard limit on {0} is too low, and would fail right programs; raise it to {1} (see `ulimit -H{2}`), "
        "or use `ulimit -S -{2}` where a shell profile has `ulimit -{2}`",
        subject, in_words, flag);
  }
};

constexpr Inherited address_space{RLIMIT_AS, "address space", 'v'};
constexpr Inherited data_size{RLIMIT_DATA, "data size", 'd'};
constexpr Inherited file_size{RLIMIT_FSIZE, "file size", 'f'};
constexpr Inherited cpu_time{RLIMIT_CPU, "CPU time", 't'};
constexpr Inherited processes{RLIMIT_NPROC, "processes", 'u'};
constexpr Inherited open_files{RLIMIT_NOFILE, "open files", 'n'};
constexpr Inherited stack_size{RLIMIT_STACK, "stack size", 's'};

}  // namespace

void lift_inherited_limits() {
  for (const Inherited& limit : {address_space, data_size, file_size, cpu_time}) {
    const rlimit lifted{limit.now().rlim_cur, RLIM_INFINITY};
    ::setrlimit(limit.resource, &lifted);
  }
  // Each thread reserves a stack of 1 GiB, and runtimes reserve far more than they touch.
  for (const Inherited& limit : {address_space, data_size}) limit.require(RLIM_INFINITY, "unlimited");
  processes.require(2L * most_threads, std::to_string(2 * most_threads));
}

void require_room_for(const Limits& limits, bool is_tool) {
  file_size.require(limits.output.size(), to_string(limits.output));
  cpu_time.require(static_cast<rlim_t>(std::chrono::ceil<std::chrono::seconds>(limits.cpu).count()),
                   to_string(limits.cpu));
  const int files = is_tool ? most_files_of_a_tool : most_files;
  open_files.require(static_cast<rlim_t>(files), std::to_string(files));
}

void require_stack_for(Bytes memory) {
  if (const rlim_t most = stack_size.now().rlim_max; most < memory.size()) {
    throw Fault(
        "the hard limit on stack size ({}) is below the memory limit ({}), so deep recursion would crash; raise "
        "it (see `ulimit -Hs`), or use `ulimit -S -s` where a shell profile has `ulimit -s`",
        to_string(bytes(most)), to_string(memory));
  }
}

bool can_fix_addresses() {
  const int before = ::personality(ADDR_NO_RANDOMIZE);
  return before >= 0 && ::personality(static_cast<unsigned long>(before)) >= 0;
}

}  // namespace judge
