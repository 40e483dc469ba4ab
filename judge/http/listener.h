#pragma once

#include <sys/socket.h>

#include "base/os/fd.h"

namespace judge {

// A listening socket.
struct Listener {
  // HOST:PORT, where port 0 takes any that is free, or unix:PATH. Throws InputError if that cannot be had.
  static Listener open(const std::string& address);

  Fd socket;
  std::string url;        // By which this machine reaches it; empty for a Unix socket.
  bool is_local = false;  // No other machine can.
};

// In numbers; empty for a Unix socket.
std::string host_of(const sockaddr& address);
bool is_loopback(std::string_view host);

}  // namespace judge
