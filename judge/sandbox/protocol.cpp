#include "sandbox/protocol.h"

#include <sys/socket.h>

#include <cerrno>
#include <memory>

namespace judge::protocol {
namespace {

constexpr std::size_t most_descriptors = 3;

struct Envelope {
  Envelope(const char* data, std::size_t size) : body{const_cast<char*>(data), size} {
    header.msg_iov = &body;
    header.msg_iovlen = 1;
    header.msg_control = control;
    header.msg_controllen = sizeof control;
  }
  iovec body;
  msghdr header{};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int) * most_descriptors)] = {};
};

}  // namespace

bool send_bytes(int socket, std::string_view bytes, const std::vector<int>& descriptors) {
  errno = E2BIG;
  if (bytes.size() > largest_message || descriptors.size() > most_descriptors) return false;
  Envelope envelope(bytes.data(), bytes.size());
  const std::size_t size = sizeof(int) * descriptors.size();
  if (size > 0) {
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(size);
    std::memcpy(CMSG_DATA(rights), descriptors.data(), size);
  }
  envelope.header.msg_controllen = size > 0 ? CMSG_SPACE(size) : 0;
  while (::sendmsg(socket, &envelope.header, MSG_NOSIGNAL) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

bool receive_bytes(int socket, std::string_view& bytes, std::vector<int>& descriptors) {
  thread_local const auto buffer = std::make_unique_for_overwrite<char[]>(largest_message);
  Envelope envelope(buffer.get(), largest_message);
  ssize_t size = 0;
  while ((size = ::recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR) continue;
  if (size == 0) errno = EPIPE;
  if (size <= 0) return false;
  bytes = {buffer.get(), static_cast<std::size_t>(size)};
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
    descriptors.resize((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(descriptors.data(), CMSG_DATA(rights), sizeof(int) * descriptors.size());
  }
  return true;
}

}  // namespace judge::protocol
