// The launcher; sandbox/protocol.h says where it stands. It has one thread, and links only libc and libstdc++.

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <optional>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {

void require(bool ok, std::string_view step, std::string_view object) {
  if (ok) return;
  protocol::Reply reply{.error = errno};
  reply.failed_step.append(step).append(object.empty() ? "" : " ").append(object);
  protocol::send(protocol::socket_descriptor, reply);
  ::_exit(1);
}

namespace {

void drop_privileges(unsigned user) {
  if (user != 0) {
    require(::setgroups(0, nullptr) == 0 && ::setresgid(user, user, user) == 0 && ::setresuid(user, user, user) == 0,
            "become an unprivileged user");
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct nothing[_LINUX_CAPABILITY_U32S_3] = {};
  require(::syscall(SYS_capset, &header, nothing) == 0, "drop capabilities");
  require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "forbid new privileges");
  // Programs run as the same user; this keeps them out of the launcher's memory and descriptors.
  require(::prctl(PR_SET_DUMPABLE, 0) == 0, "protect the launcher");
}

int child_signal_descriptor() {
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  const int descriptor = ::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
  require(descriptor >= 0, "watch for a program's end");
  return descriptor;
}

void serve() {
  constexpr int socket = protocol::socket_descriptor;
  ::close(socket + 1);  // Our own executable.
  ::fcntl(socket, F_SETFD, FD_CLOEXEC);
  ::setsid();  // Ctrl-C must reach us as a closed socket, so that we live to clear up.
  ::prctl(PR_SET_NAME, "judge-launcher");
  ::personality(ADDR_NO_RANDOMIZE);  // Fixed addresses make a stray pointer do the same thing every time.

  protocol::Setup setup;
  std::vector<int> descriptors;
  if (!protocol::receive(socket, setup, descriptors)) return;
  std::optional<Landlock> landlock;
  if (setup.isolation == Isolation::namespaces) enter_namespaces(setup);
  if (setup.isolation == Isolation::landlock) landlock.emplace(setup);
  drop_privileges(setup.user);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  Scratch scratch(setup);
  const Context context{setup, landlock ? &*landlock : nullptr, scratch, child_signal_descriptor()};
  protocol::send(socket, protocol::Reply{});

  for (protocol::Request request; protocol::receive(socket, request, descriptors);) {
    if (request.order != protocol::Order::run) continue;  // Meant for a program that has since ended.
    protocol::send(socket, run_and_watch(context, request, descriptors));
  }
}

}  // namespace
}  // namespace judge::launcher

int main() { judge::launcher::serve(); }
