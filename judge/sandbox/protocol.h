#pragma once

// Who starts whom, and what they say:
//
//   judge ==socket==> launcher --vfork--> program
//
// Each Box has one launcher: a small static program (launcher/) that the judge starts with exec, because a child
// inherits its parent's peak memory and the judge's must not be charged. Under namespaces the launcher clones itself
// once more, to be their init; the outer copy writes the id maps and waits.
//
// The socket keeps message boundaries. The judge sends one Setup and gets a Reply. Then, for each program, it sends a
// Request with descriptors and gets a Reply when the program has ended. The program's standard error is a pipe that
// the launcher drains. Its seccomp filter hands some calls to the launcher, which answers them and notes what it
// refused. When the socket closes, for whatever reason, the launcher kills what it started and exits.

#include <linux/filter.h>
#include <sched.h>

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sandbox/outcome.h"

namespace judge::protocol {

constexpr int socket_descriptor = 3;
constexpr std::size_t largest_message = 128UL * 1024;
constexpr const char* private_scratch = "/scratch";
// The two folders in a scratch folder.
constexpr const char* working_folder = "work";
constexpr const char* temp_folder = "tmp";
// Stands in a filter for the program's pid, which is known only once it runs.
constexpr std::uint32_t own_pid_placeholder = 0x7ffffffe;
constexpr std::uint64_t forbidden_clone_flags = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET |
                                                CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_PARENT;

// SECCOMP_RET_TRACE in it stands for "ask the launcher". Its data is the errno to fail with on a kernel that cannot
// ask, or 0 to allow the call there.
using Filter = std::vector<sock_filter>;
using Texts = std::vector<std::string>;

struct Setup {
  Isolation isolation{};
  unsigned user = 0;  // The user and group to become; 0 to stay.
  bool forks = false;
  int processes = 1;
  std::string scratch;  // Made by the judge, with any data files in its working folder.
  bool has_data = false;
  Texts readable;
  Texts writable;
  Texts links;  // Name, target, name, target...
  Filter filter;
  std::vector<int> forbidden_calls;

  [[nodiscard]] std::string visible_scratch() const {
    return isolation == Isolation::namespaces ? private_scratch : scratch;
  }

  template <typename Each>
  void fields(Each& each) {
    each(isolation, user, forks, processes, scratch, has_data, readable, writable, links, filter, forbidden_calls);
  }
};

enum class Order { run, stop, close_input_when_idle };

// With Order::run come standard input, standard output and, optionally, a descriptor that holds the input open.
struct Request {
  Order order{};
  Limits limits;
  std::string folder;
  Texts command;
  Texts environment;
  bool types_input = false;
  std::string output_file;
  int laps = 0;

  template <typename Each>
  void fields(Each& each) {
    each(order, limits, folder, command, environment, types_input, output_file, laps);
  }
};

struct Refusal {
  int call = 0;
  bool level_limited = false;
  char path[64] = {};  // Its start, if the call named one.
};

struct Reply {
  std::string failed_step;  // Empty unless the sandbox itself failed.
  int error = 0;
  Outcome outcome;
  std::vector<Refusal> refusals;
  bool scratch_was_full = false;
  int process_limit = 0;  // If it kept the program from starting one.
  bool spent = false;     // The program left something behind, so this launcher must not run another.

  template <typename Each>
  void fields(Each& each) {
    each(failed_step, error, outcome.used, outcome.ending, outcome.errors, outcome.pauses, outcome.laps, refusals,
         scratch_was_full, process_limit, spent);
  }
};

// Both ends come from one build, so plain values travel as their bytes.
struct Encoder {
  std::string bytes;

  template <typename... Fields>
  void operator()(const Fields&... fields) {
    (put(fields), ...);
  }
  template <typename Field>
  void put(const Field& field) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      bytes.append(reinterpret_cast<const char*>(&field), sizeof field);
    } else {
      put(field.size());
      for (const auto& item : field) put(item);
    }
  }
};

struct Decoder {
  std::string_view bytes;

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (get(fields), ...);
  }
  template <typename Field>
  void get(Field& field) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&field), sizeof field));
    } else {
      std::size_t size = 0;
      get(size);
      field.resize(std::min(size, bytes.size()));
      for (auto& item : field) get(item);
    }
  }
};

// These two are built into both ends. They return false, with errno set, if the other end has gone.
bool send_bytes(int socket, std::string_view bytes, const std::vector<int>& descriptors);
bool receive_bytes(int socket, std::string_view& bytes, std::vector<int>& descriptors);  // Valid until the next call.

template <typename Message>
bool send(int socket, Message message, const std::vector<int>& descriptors = {}) {
  Encoder encoder;
  message.fields(encoder);
  return send_bytes(socket, encoder.bytes, descriptors);
}

template <typename Message>
bool receive(int socket, Message& message, std::vector<int>& descriptors) {
  Decoder decoder;
  if (!receive_bytes(socket, decoder.bytes, descriptors)) return false;
  message.fields(decoder);
  return true;
}

}  // namespace judge::protocol
