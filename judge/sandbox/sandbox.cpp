#include "sandbox/sandbox.h"

#include <unistd.h>

#include <fstream>

#include "base/error.h"
#include "base/log.h"
#include "base/os/pool.h"
#include "base/store/resources.h"
#include "base/text/strings.h"
#include "sandbox/box.h"
#include "sandbox/inherited_limits.h"

namespace judge {
namespace {

constexpr unsigned nobody = 65534;
constexpr Limits probe_limits{.cpu = 10s, .wall = 10s, .memory = mebibytes(64), .output = mebibytes(1)};

// Root in a container may have no other user to become.
bool can_become_nobody() {
  if (::geteuid() != 0) return false;
  std::ifstream map("/proc/self/uid_map");
  for (std::uint64_t first = 0, outside = 0, count = 0; map >> first >> outside >> count;) {
    if (first < nobody && nobody < first + count) return true;
  }
  return !map.is_open();
}

std::string_view cure_for(Isolation isolation) {
  switch (isolation) {
    case Isolation::namespaces:
      return "allow unprivileged user namespaces (Ubuntu: sysctl kernel.apparmor_restrict_unprivileged_userns=0)";
    case Isolation::landlock: return "use Linux 5.19 or later, with landlock in the kernel's lsm= list";
    case Isolation::none: break;
  }
  return "check that /proc is mounted and that this user may start processes";
}

}  // namespace

std::string_view name_of(Isolation isolation) {
  return std::array{"namespaces", "landlock", "none"}.at(static_cast<std::size_t>(isolation));
}

const std::vector<fs::path>& system_folders() {
  static const std::vector<fs::path> folders{"/bin",
                                             "/lib",
                                             "/lib64",
                                             "/usr/bin",
                                             "/usr/lib",
                                             "/usr/lib64",
                                             "/usr/libexec",
                                             "/usr/include",
                                             "/usr/local/bin",
                                             "/usr/local/lib",
                                             "/usr/local/libexec",
                                             "/usr/local/include",
                                             "/etc/alternatives",
                                             "/etc/ld.so.cache"};
  return folders;
}

static std::string failures_text(const std::vector<std::pair<Isolation, Diagnostic>>& levels) {
  std::string text = "programs cannot be isolated on this machine:\n";
  for (const auto& [level, why] : levels)
    text += fmt::format("  {}: {}\n    cure: {}\n", name_of(level), why.message, why.cure);
  return text + "For programs that you trust, --isolation none applies the limits alone.";
}

NoSandbox::NoSandbox(std::vector<std::pair<Isolation, Diagnostic>> tried)
    : Fault(failures_text(tried)), levels(std::move(tried)) {}

Sandbox::Sandbox(std::optional<Isolation> wanted) {
  lift_inherited_limits();
  require_room_for(probe_limits, false);
  launcher_ = Fd::in_memory(resource("launcher"));
  std::vector<std::pair<Isolation, Diagnostic>> failures;
  for (const Isolation level :
       wanted ? std::vector{*wanted} : std::vector{Isolation::namespaces, Isolation::landlock}) {
    isolation_ = level;
    try {
      probe();
      return;
    } catch (const Fault& fault) {
      log_detail(fmt::format("isolation {}: {}", name_of(level), fault.what()));
      failures.emplace_back(level, Diagnostic(nowhere, fault.what(), std::string(cure_for(level))));
    }
  }
  throw NoSandbox(std::move(failures));
}

// Does the whole set-up, since a host may allow the first steps and refuse a later one.
void Sandbox::probe() {
  Box box(*this, {.readable = system_folders()});
  const Outcome outcome = box.run({.command = {"/bin/true"}, .limits = probe_limits});
  if (!outcome.ending.clean()) throw Fault("/bin/true {}: {}", describe(outcome.ending), trim(outcome.errors));
}

unsigned Sandbox::user_for(Author author) {
  static const bool switches = can_become_nobody();
  if (!switches) return 0;
  return author == Author::student ? nobody : nobody - 1;
}

bool Sandbox::can_show(const fs::path& path, fs::perms needed) const {
  if (user_for(Author::student) == 0) return true;
  if (isolation_ != Isolation::namespaces) return open_to_everyone(path);
  return (fs::status(path).permissions() & needed) != fs::perms::none;
}

void Sandbox::make_readable(const fs::path& folder) {
  if (user_for(Author::student) == 0) return;
  const auto open_up = [](const fs::path& path) {
    const fs::perms mode = fs::status(path).permissions();
    const bool runs = (mode & fs::perms::owner_exec) != fs::perms::none;
    fs::permissions(path, static_cast<fs::perms>(runs ? 0755 : 0644));
  };
  open_up(folder);
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink()) open_up(entry.path());
  }
}

void Sandbox::hand_over(const fs::path& folder, Author author) {
  const unsigned user = user_for(author);
  if (user == 0) return;
  const auto give = [user](const fs::path& path) {
    if (::lchown(path.c_str(), user, user) != 0) throw_system_fault("hand a program its folder", path.native());
  };
  for (const auto& entry : fs::recursive_directory_iterator(folder)) give(entry.path());
  give(folder);
}

Sandbox::Turn::Turn(Sandbox& sandbox, bool alone) : sandbox_(sandbox), alone_(alone) {
  std::unique_lock lock(sandbox.mutex_);
  if (alone) ++sandbox.wanting_alone_;
  const auto is_free = [&] { return (alone ? sandbox.running_ : sandbox.wanting_alone_) == 0; };
  if (!sandbox.turn_ended_.wait(lock, Pool::stop_token(), is_free)) {
    if (alone) --sandbox.wanting_alone_;
    sandbox.turn_ended_.notify_all();
    throw Cancelled();
  }
  ++sandbox.running_;
}

Sandbox::Turn::~Turn() {
  const std::scoped_lock lock(sandbox_.mutex_);
  --sandbox_.running_;
  if (alone_) --sandbox_.wanting_alone_;
  sandbox_.turn_ended_.notify_all();
}

}  // namespace judge
