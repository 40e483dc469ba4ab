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
// the launcher drains. When the socket closes, for whatever reason, the launcher kills what it started and exits.

#include <linux/filter.h>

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
// Stands in a filter for the program's pid, which is known only once it runs.
constexpr std::uint32_t own_pid_placeholder = 0x7ffffffe;

using Filter = std::vector<sock_filter>;
using Texts = std::vector<std::string>;

struct Setup {
  Isolation isolation{};
  unsigned user = 0;  // The user and group to become; 0 to stay.
  bool forks = false;
  std::string empty_folder;
  Texts readable;
  Texts writable;
  Texts links;             // Name, target, name, target...
  Filter standing_filter;  // Installed once, on the launcher.
  Filter program_filter;   // Takes from each program what only the launcher needs.

  template <typename Each>
  void fields(Each& each) {
    each(isolation, user, forks, empty_folder, readable, writable, links, standing_filter, program_filter);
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

  template <typename Each>
  void fields(Each& each) {
    each(order, limits, folder, command, environment);
  }
};

struct Reply {
  std::string failed_step;  // Empty unless the sandbox itself failed.
  int error = 0;
  Outcome outcome;
  bool spent = false;  // The program left something behind, so this launcher must not run another.

  template <typename Each>
  void fields(Each& each) {
    each(failed_step, error, outcome.used, outcome.ending, outcome.errors, spent);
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
