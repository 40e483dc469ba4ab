#include "http/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {
namespace {

constexpr std::string_view unix_prefix = "unix:";

Fd new_socket(int family) { return Fd(::socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)); }

Fd listening_at(const sockaddr* address, socklen_t size, const std::string& shown) {
  Fd socket = new_socket(address->sa_family);
  const int on = 1;
  ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  if (::bind(socket.get(), address, size) != 0 || ::listen(socket.get(), SOMAXCONN) != 0)
    throw InputError(nowhere, {"cannot listen on {}: {}", shown, error_text(errno)}, "give --listen another address");
  return socket;
}

Listener unix_listener(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.empty() || path.size() >= sizeof address.sun_path)
    throw InputError(path, {"a socket's path has 1 to {} bytes", sizeof address.sun_path - 1}, "choose another");
  path.copy(address.sun_path, path.size());
  const auto* generic = reinterpret_cast<const sockaddr*>(&address);
  // One that nobody answers on was left by an earlier server.
  if (fs::is_socket(path) && ::connect(new_socket(AF_UNIX).get(), generic, sizeof address) != 0 &&
      errno == ECONNREFUSED)
    fs::remove(path);
  const mode_t mask = ::umask(0117);  // For this user, and for the proxy's group.
  Fd socket = listening_at(generic, sizeof address, path);
  ::umask(mask);
  return {std::move(socket), "", true};
}

}  // namespace

std::string host_of(const sockaddr& address) {
  char host[NI_MAXHOST] = {};
  if (address.sa_family == AF_INET || address.sa_family == AF_INET6)
    ::getnameinfo(&address, address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6), host,
                  sizeof host, nullptr, 0, NI_NUMERICHOST);
  return host;
}

bool is_loopback(std::string_view host) {
  return host.empty() || host == "::1" || host.starts_with("127.") || host.starts_with("::ffff:127.");
}

Listener Listener::open(const std::string& address) {
  if (address.starts_with(unix_prefix)) return unix_listener(address.substr(unix_prefix.size()));
  const std::size_t colon = address.rfind(':');
  const std::string host = address.substr(0, colon);
  const std::string bare = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (colon == std::string::npos || !parse_number<std::uint16_t>(address.substr(colon + 1)) ||
      ::getaddrinfo(bare.c_str(), address.c_str() + colon + 1, &wanted, &found) != 0)
    throw InputError(nowhere, {R"(--listen is "{}", which is no address here)", address},
                     "write it as 127.0.0.1:8080, [::]:8080 or unix:/run/judge/socket");
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner(found, ::freeaddrinfo);
  Fd socket = listening_at(found->ai_addr, found->ai_addrlen, address);

  sockaddr_in6 bound{};  // The port lies at the same place in both families.
  socklen_t size = sizeof bound;
  ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&bound), &size);
  const std::string numeric = host_of(*found->ai_addr);
  const bool is_any = numeric == "0.0.0.0" || numeric == "::";
  return {std::move(socket), fmt::format("http://{}:{}", is_any ? "localhost" : host, ntohs(bound.sin6_port)),
          is_loopback(numeric)};
}

}  // namespace judge
