#pragma once

#include <algorithm>
#include <string>

#include <cstdint>
#include <vector>
#include "base/store/fields.h"
#include "base/units.h"

namespace judge {

enum class Isolation { namespaces, landlock, none };

// How much of a person at a terminal the sandbox plays.
enum class Console {
  none,
  typed,     // The launcher is told of each read of standard input.
  terminal,  // That, and standard output passes for a terminal, for which many runtimes wait before they flush.
};

struct Limits {
  Duration cpu = 1s;              // Summed over threads.
  Duration wall = 3s;             // Time spent waiting for a free core does not count.
  Bytes memory = mebibytes(256);  // Resident.
  Bytes output = mebibytes(8);    // Standard output, and each file written.

  JUDGE_FIELDS(cpu, wall, memory, output)
};

struct Usage {
  Duration cpu{};
  Duration wall{};
  Duration waited{};  // For a free core. Measured only when the wall limit is reached.
  Bytes memory;
  Bytes output;
};

// Why the sandbox ended the program, if it did.
enum class Stop { none, cpu, wall, starved, memory, huge_request, output, threads, asked, scratch };

struct Ending {
  Stop stop = Stop::none;
  int exit_code = 0;
  int signal = 0;
  bool input_was_closed = false;  // See Box::close_input_when_idle.
  bool lacks_output_file = false;

  [[nodiscard]] bool clean() const { return stop == Stop::none && exit_code == 0 && signal == 0; }
  [[nodiscard]] bool exited_with(int code) const { return stop == Stop::none && signal == 0 && exit_code == code; }
};

// A moment at which a program waited for its input: how much it had printed, and how much had been typed.
struct Pause {
  std::uint32_t printed = 0;
  std::uint32_t typed = 0;
};

// What a program had used when its output was seen to have grown.
struct Lap {
  Usage used;
  Duration cpu_before{};  // At the last look before that.
};

// What a program did. A crash or a timeout is an ordinary Outcome; a failure of the sandbox is a Fault.
struct Outcome {
  Usage used;
  Ending ending;
  std::string errors;          // The start and the end of its standard error.
  std::string refused;         // What the sandbox refused it, in words: "fork", "opening /var/log/x". Empty if nothing.
  bool level_limited = false;  // Some of that is a limit of this isolation level, and not a rule of the judge.
  std::vector<Pause> pauses;   // If its input was typed: those before which it had printed something new.
  std::vector<Lap> laps;       // See Job::laps. The last is its end.
};

constexpr int most_threads = 256;
constexpr int most_processes = 64;
constexpr int most_laps = 1500;  // They must fit in one message of the launcher's.
constexpr int most_files = 64;   // Open at once.
constexpr int most_files_of_a_tool = 1024;
// What a program may add to its working folder and /tmp together.
constexpr Bytes scratch_size = mebibytes(8);
constexpr int scratch_entries = 64;
// What the folder of a build script or an autograder may hold.
constexpr Bytes script_folder_size = mebibytes(1024);
constexpr int script_folder_entries = 50'000;

// No host is asked for more than this at once, so the verdict does not depend on how much it would promise.
constexpr Bytes largest_request(Bytes memory_limit) { return std::max(mebibytes(2048), memory_limit * 2); }

// "ended with exit code 3", "was killed by a segmentation fault (SIGSEGV): ..."
std::string describe(const Ending& ending);

}  // namespace judge
