#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

// Newer than the headers of Debian 12. The values are the kernel's, from include/uapi/linux/landlock.h.
constexpr std::uint64_t truncate_access = 1ULL << 14U;  // Version 3.
constexpr std::uint64_t scope_sockets_and_signals = 3;  // Version 6.
struct RulesetAttributes {
  std::uint64_t handled_files;
  std::uint64_t handled_network;
  std::uint64_t scoped;
};

constexpr std::uint64_t read_access =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t write_access = LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_access;
constexpr std::uint64_t file_access = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | write_access;

// Each of the first three versions has one more right than the 13 that came before it.
std::uint64_t known_access(long version) { return (1ULL << (12U + static_cast<unsigned>(std::min(version, 3L)))) - 1; }

bool add_rule(long ruleset, int descriptor, std::uint64_t access) {
  const landlock_path_beneath_attr rule{.allowed_access = access, .parent_fd = descriptor};
  return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

Landlock::Landlock(const protocol::Setup& setup)
    : version_(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION)),
      handled_(known_access(std::max(version_, 1L))) {
  require(version_ >= 1, "use Landlock");
  for (const std::string& path : setup.readable) add(path, read_access);
  for (const std::string& path : setup.writable) add(path, handled_);
  add(setup.scratch, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);  // The launcher does the writing.
  add("/dev/null", file_access);
  add("/dev/urandom", read_access);
  add("/dev/random", read_access);
}

void Landlock::add(const std::string& path, std::uint64_t access) {
  const int descriptor = ::open(path.c_str(), O_PATH | O_CLOEXEC);
  struct stat status {};
  require(descriptor >= 0 && ::fstat(descriptor, &status) == 0, "open", path);
  rules_.push_back({descriptor, access & handled_ & (S_ISDIR(status.st_mode) ? handled_ : file_access)});
}

bool Landlock::restrict_self() const {
  const RulesetAttributes attributes{handled_, 0, version_ >= 6 ? scope_sockets_and_signals : 0};
  const long ruleset = ::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
  if (ruleset < 0) return false;
  for (const Rule& rule : rules_) {
    if (!add_rule(ruleset, rule.descriptor, rule.access)) return false;
  }
  // For /dev/stdout. It fails, and is not needed, if that is a pipe or in memory.
  add_rule(ruleset, STDOUT_FILENO, write_access & handled_);
  const int own_proc = ::open("/proc/self", O_PATH | O_CLOEXEC);
  // The launcher shares our descriptors, and would be left with these.
  return add_rule(ruleset, own_proc, read_access) && ::syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 &&
         ::close(own_proc) == 0 && ::close(static_cast<int>(ruleset)) == 0;
}

}  // namespace judge::launcher
