#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>
#include <functional>
#include <numeric>

#include "sandbox/launcher/call.h"
#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

constexpr std::size_t most_refusals = 32;

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; at += part.size()) ++count;
  return count;
}

}  // namespace

Stop Supervisor::answer(const Call& call) {
  constexpr int shared_anonymous = MAP_SHARED | MAP_ANONYMOUS;
  if (call.number() == SYS_mmap && (call.int_argument(3) & shared_anonymous) == shared_anonymous) {
    if (!admit_shared_memory(call)) return Stop::memory;
    call.proceed();
  } else if (call.number() == SYS_fcntl && (call.int_argument(1) == F_SETLK || call.int_argument(1) == F_SETLKW)) {
    std::error_code closed;
    const fs::path file = fs::read_symlink(call.proc_folder() + "/fd/" + std::to_string(call.int_argument(0)), closed);
    const auto holds_it = [&](const std::string& folder) { return lies_in(file, folder); };
    scratch_.place_of(file) || std::ranges::any_of(setup_.writable, holds_it) ? call.proceed() : call.finish(true);
  } else if (setup_.forks ? sets_a_mode(call) : names_a_path(call)) {
    if (const auto refusal = answer_path_call(call, setup_, scratch_)) note(*refusal);
  } else {
    if (!is_probe(call)) note({.call = call.number()});
    call.fail(std::ranges::count(setup_.forbidden_calls, call.number()) > 0 ? EPERM : ENOSYS);
  }
  return Stop::none;
}

// The pages of a shared anonymous mapping can be kept while they count as nobody's resident size, for as long as any
// part of it is mapped. So the full sizes of all such mappings must fit in the memory limit.
bool Supervisor::admit_shared_memory(const Call& call) {
  if (call.argument(1) > static_cast<std::uint64_t>(memory_limit_.count)) return false;
  // With no other thread to move them, its mappings can be counted. Those that remain are taken to be the largest.
  if (!setup_.forks && setup_.processes == 1 &&
      occurrences(read_proc(call.proc_folder() + "/status"), "\nThreads:\t1\n") == 1) {
    const std::string maps = read_proc(call.proc_folder() + "/maps");
    const std::size_t remaining = occurrences(maps, "/dev/zero") + occurrences(maps, "[anon_shmem:");
    std::ranges::sort(shared_, std::greater{});
    if (!maps.empty()) shared_.resize(std::min(shared_.size(), remaining));
  }
  constexpr std::int64_t page = 4096;
  shared_.push_back(Bytes{(static_cast<std::int64_t>(call.argument(1)) + page - 1) / page * page});
  return std::accumulate(shared_.begin(), shared_.end(), Bytes{}) <= memory_limit_;
}

// Sockets that a runtime asks for by itself, and does without: libc's to the name cache, and the three with which the
// JVM looks at the network when it loads the library that its file channels need.
bool Supervisor::is_probe(const Call& call) {
  if (call.number() != SYS_socket) return false;
  if (call.int_argument(0) == AF_UNIX && call.int_argument(1) == (SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK)) {
    return true;
  }
  return ++sockets_ <= 3 && occurrences(read_proc(call.proc_folder() + "/maps"), "/libnet.so") > 0;
}

void Supervisor::note(const protocol::Refusal& refusal) {
  const auto same_kind = [&](const protocol::Refusal& earlier) {
    return earlier.call == refusal.call && earlier.level_limited == refusal.level_limited;
  };
  if (refusals_.size() < most_refusals && std::ranges::none_of(refusals_, same_kind)) refusals_.push_back(refusal);
}

}  // namespace judge::launcher
