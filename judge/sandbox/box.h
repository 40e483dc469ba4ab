#pragma once

#include <functional>
#include <stop_token>
#include "base/os/process.h"
#include "base/os/temp.h"
#include "sandbox/sandbox.h"

namespace judge {

constexpr std::string_view usual_path = "/usr/local/bin:/usr/bin:/bin";

struct Job {
  Command command;  // The first word is an absolute path.
  Limits limits;
  const Fd* input = nullptr;         // From sealed_input, or a pipe. None: empty.
  const Fd* output = nullptr;        // From output_file, or a pipe. None: discarded.
  fs::path folder;                   // The working folder. None: one in the scratch folder.
  Command environment;               // NAME=VALUE, ahead of the defaults.
  const Fd* input_holder = nullptr;  // The input pipe's writing end; see close_input_when_idle.
  bool types_input = false;    // It gets its input a word at a time, as it asks. The View should have a `console`.
  std::string output_file;     // If given, `output` gets this file of the working folder, and not standard output.
  bool outlives_work = false;  // Stopping the work that starts it does not stop it.
  int laps = 0;                // So many times, the time limits start anew when its output grows.
};

// A private copy of `file` that nobody can write to, even by opening /dev/stdin.
Fd sealed_input(const Fd& file);
Fd sealed_input(std::string_view text);
// A file to take up to `limit` of output: in memory if that is small, else on disk.
Fd output_file(Bytes limit);
std::pair<Fd, Fd> program_pipe();

// Runs programs one after another under one View. The namespaces are set up once, not for each.
// No program finds anything that an earlier one left, outside the View's writable folders.
class Box {
 public:
  Box(Sandbox& sandbox, View view);
  Box(Box&&) = delete;
  ~Box() { close(); }

  // Takes a turn, starts the job and waits for it.
  Outcome run(const Job& job, bool alone = false);

  // The steps of `run`, for two programs that talk to each other. The caller holds the turn.
  [[nodiscard]] Sandbox::Turn take_turn(bool alone) { return {sandbox_, alone}; }
  void start(const Job& job);
  // If the work of the thread that started it is stopped, so is the job, and this throws Cancelled.
  Outcome wait();
  void stop();
  // Closes the job's input_holder once the program has read everything and is asleep. It then meets the end of its
  // input only if it asks for more, which Ending::input_was_closed reports.
  void close_input_when_idle();
  // Where a job that has no folder of its own runs. It is known once a job has started.
  [[nodiscard]] fs::path working_folder() const {
    return fs::path(setup_.visible_scratch()) / protocol::working_folder;
  }
  [[nodiscard]] int ready_descriptor() const { return socket_.get(); }  // Readable when `wait` would not block.

 private:
  void open();
  void close();
  void order(protocol::Order order);
  protocol::Reply reply();

  Sandbox& sandbox_;
  Author author_;
  protocol::Setup setup_;
  std::vector<NamedFile> data_;
  std::optional<TempDir> scratch_;
  std::optional<Child> launcher_;
  Fd socket_;
  std::optional<std::stop_callback<std::function<void()>>> on_cancel_;
};

}  // namespace judge
