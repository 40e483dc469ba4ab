#include "sandbox/refusal.h"

#include <fmt/core.h>
#include <seccomp.h>

#include <cstdlib>
#include <memory>

#include "base/text/strings.h"

namespace judge {
namespace {

constexpr std::size_t most_named = 3;

// Each has an older call to fall back on, or only tunes something.
const Strings routine_calls = words_of(
    "clone3 openat2 fchmodat2 io_uring_setup pidfd_open splice ioctl fcntl prctl get_mempolicy set_mempolicy mbind "
    "sched_getattr map_shadow_stack name_to_handle_at riscv_hwprobe");

std::string name_of_call(int number) {
  const std::unique_ptr<char, decltype(&std::free)> name(::seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number),
                                                         std::free);
  return name ? name.get() : fmt::format("system call {}", number);
}

std::string in_words(const protocol::Refusal& refusal) {
  std::string name = name_of_call(refusal.call);
  if (std::ranges::count(routine_calls, name) > 0) return "";
  if (name == "clone" || name == "vfork") return "fork";
  if (name == "openat" || name == "creat") name = "open";
  std::string path = refusal.path;  // The program chose it.
  std::ranges::replace_if(
      path, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  if (path.empty()) return name;
  return name == "open" ? "opening " + path : fmt::format("{} on {}", name, path);
}

}  // namespace

Outcome with_refusals(const protocol::Reply& reply) {
  Outcome outcome = reply.outcome;
  std::vector<protocol::Refusal> refusals = reply.refusals;
  std::stable_partition(refusals.begin(), refusals.end(),
                        [](const protocol::Refusal& refusal) { return refusal.level_limited; });
  Strings named;
  for (const protocol::Refusal& refusal : refusals) {
    std::string words = in_words(refusal);
    if (words.empty() || named.size() == most_named || std::ranges::count(named, words) > 0) continue;
    named.push_back(std::move(words));
    outcome.level_limited |= refusal.level_limited;
  }
  if (reply.process_limit > 0) named.push_back(fmt::format("more than {} processes", reply.process_limit));
  if (reply.scratch_was_full) {
    named.push_back(fmt::format("room for more than {} or {} files", to_string(scratch_size), scratch_entries));
  }
  outcome.refused = join(named, ", ");
  return outcome;
}

}  // namespace judge
