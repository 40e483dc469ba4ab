#include "sandbox/launcher/call.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

namespace judge::launcher {

std::optional<Call> Call::receive(int listener) {
  Call call(listener);
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call.notice_) != 0) return {};
  return call;
}

// If the call is still waiting afterwards, the pid had not passed to another process.
int Call::open_memory(int flags) const {
  const int memory = ::open((proc_folder() + "/mem").c_str(), flags | O_CLOEXEC);
  if (memory < 0 || ::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ID_VALID, &notice_.id) == 0) return memory;
  ::close(memory);
  return -1;
}

std::optional<std::string> Call::text(int index) const {
  const int memory = open_memory(O_RDONLY);
  if (memory < 0) return {};
  char buffer[PATH_MAX];
  const ssize_t size = ::pread(memory, buffer, sizeof buffer, static_cast<off_t>(argument(index)));
  ::close(memory);
  errno = size <= 0 ? EFAULT : ENAMETOOLONG;
  if (size <= 0 || std::memchr(buffer, 0, static_cast<std::size_t>(size)) == nullptr) return {};
  return buffer;
}

bool Call::store(int index, const void* data, std::size_t size) const {
  const int memory = open_memory(O_WRONLY);
  if (memory < 0) return false;
  const ssize_t written = ::pwrite(memory, data, size, static_cast<off_t>(argument(index)));
  ::close(memory);
  errno = EFAULT;
  return written == static_cast<ssize_t>(size);
}

void Call::proceed() const {
  seccomp_notif_resp response{.id = notice_.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ::ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Call::fail(int error) const {
  seccomp_notif_resp response{.id = notice_.id, .error = -error};
  ::ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Call::finish(bool ok) const { fail(ok ? 0 : errno); }

void Call::give(std::int64_t value) const {
  seccomp_notif_resp response{.id = notice_.id, .val = value};
  ::ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Call::finish_with(int descriptor, bool close_on_exec) const {
  seccomp_notif_addfd gift{.id = notice_.id,
                           .flags = SECCOMP_ADDFD_FLAG_SEND,
                           .srcfd = static_cast<std::uint32_t>(descriptor),
                           .newfd_flags = close_on_exec ? O_CLOEXEC : 0U};
  if (::ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) < 0) fail(errno);
}

}  // namespace judge::launcher
