#pragma once

#include <linux/seccomp.h>

#include "sandbox/launcher/scratch.h"

namespace judge::launcher {

// A system call in which a thread of the program waits for the launcher's answer; see seccomp_unotify(2).
class Call {
 public:
  // Nothing if the thread has gone, or was interrupted.
  static std::optional<Call> receive(int listener);

  [[nodiscard]] int number() const { return notice_.data.nr; }
  [[nodiscard]] pid_t thread() const { return static_cast<pid_t>(notice_.pid); }
  [[nodiscard]] std::uint64_t argument(int index) const { return notice_.data.args[index]; }
  [[nodiscard]] int int_argument(int index) const { return static_cast<int>(argument(index)); }
  [[nodiscard]] std::string proc_folder() const { return "/proc/" + std::to_string(notice_.pid); }

  // The text that an argument points to. Nothing, with errno, if it cannot be read.
  [[nodiscard]] std::optional<std::string> text(int index) const;
  // Writes where an argument points.
  [[nodiscard]] bool store(int index, const void* data, std::size_t size) const;

  // Lets the kernel carry it out. Another thread may have changed the program's memory since we read it, so this must
  // be safe whatever the arguments point to.
  void proceed() const;
  void fail(int error) const;
  void finish(bool ok) const;  // With 0, or with errno.
  void give(std::int64_t value) const;
  void finish_with(int descriptor, bool close_on_exec) const;

 private:
  explicit Call(int listener) : listener_(listener) {}
  [[nodiscard]] int open_memory(int flags) const;

  int listener_;
  seccomp_notif notice_{};
};

// paths.cpp
bool names_a_path(const Call& call);
bool sets_a_mode(const Call& call);
// Answers such a call, and returns what was refused, if anything.
std::optional<protocol::Refusal> answer_path_call(const Call& call, const protocol::Setup& setup, Scratch& scratch);

// supervisor.cpp. Answers the calls that the filter hands to the launcher during one run.
class Supervisor {
 public:
  Supervisor(const protocol::Setup& setup, Scratch& scratch, Bytes memory_limit)
      : setup_(setup), scratch_(scratch), memory_limit_(memory_limit) {}

  // Returns why the program must be stopped, if it must.
  Stop answer(const Call& call);
  [[nodiscard]] const std::vector<protocol::Refusal>& refusals() const { return refusals_; }

 private:
  bool admit_shared_memory(const Call& call);
  bool is_probe(const Call& call);
  void note(const protocol::Refusal& refusal);

  const protocol::Setup& setup_;
  Scratch& scratch_;
  Bytes memory_limit_;
  std::vector<Bytes> shared_;  // The sizes of its shared anonymous mappings.
  int sockets_ = 0;
  std::vector<protocol::Refusal> refusals_;
};

}  // namespace judge::launcher
