#pragma once

#include <sys/types.h>

#include "sandbox/launcher/scratch.h"
#include "sandbox/protocol.h"

namespace judge::launcher {

// Unless `ok`, tells the judge "cannot STEP OBJECT" with errno, and exits.
void require(bool ok, std::string_view step, std::string_view object = {});

// A small file of /proc; empty if it has gone.
std::string read_proc(const std::string& path);

// namespaces.cpp. Returns as the init of new namespaces, in a root that holds only what `setup` lists.
void enter_namespaces(const protocol::Setup& setup);

// landlock.cpp
class Landlock {
 public:
  explicit Landlock(const protocol::Setup& setup);
  // For the program's process: it makes system calls only.
  [[nodiscard]] bool restrict_self() const;

 private:
  struct Rule {
    int descriptor;
    std::uint64_t access;
  };
  void add(const std::string& path, std::uint64_t access);

  long version_;
  std::uint64_t handled_;
  std::vector<Rule> rules_;
};

// program.cpp
struct Streams {
  int input;
  int output;
  int errors;
};
struct Started {
  pid_t pid;
  int listener;  // Where its filter hands over calls; -1 if this kernel cannot.
};
Started start_program(const protocol::Setup& setup, const Landlock* landlock, protocol::Request& request,
                      Streams streams);

// sample.cpp. A process and its descendants, at one moment.
struct Sample {
  Duration cpu{};
  Bytes memory;
  Bytes peak;  // Of its first process, ever.
  Bytes page_tables;
  int threads = 0;
};
Sample sample_tree(pid_t pid, bool forks);
Duration time_waiting_for_cores(pid_t pid);
Duration own_time_waiting_for_cores();
bool is_asleep(pid_t pid);
bool is_thread_asleep(pid_t thread);  // Or gone.
std::vector<pid_t> descendants_of(pid_t pid);
pid_t process_of(pid_t thread);
Bytes share_of_memory(pid_t pid);  // Each resident page is divided among the processes that have it.

// room.cpp. Whether a script's folder has passed its caps, or has a part that cannot be looked into.
bool is_overfull(const std::string& folder);

// watch.cpp. Runs one program to its end, holding it to its limits.
struct Context {
  const protocol::Setup& setup;
  const Landlock* landlock;
  Scratch& scratch;
  int child_signals;  // A signalfd for SIGCHLD.
};
protocol::Reply run_and_watch(const Context& context, protocol::Request& request, const std::vector<int>& descriptors);

}  // namespace judge::launcher
