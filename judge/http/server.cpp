#include "http/server.h"

#include <microhttpd.h>
#include <sys/resource.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include <mutex>
#include <set>
#include "base/log.h"
#include "http/body.h"
#include "http/late_library.h"

namespace judge {

// One request and its response.
struct HttpExchange {
  MHD_Connection* connection;
  HttpRequest request;
  RequestBody body;
  Bytes received;
  Bytes largest;
  std::optional<HttpResponse> response;
};

namespace {

constexpr unsigned most_connections = 2000;
constexpr unsigned most_from_one_address = 1000;
constexpr Bytes connection_memory = kibibytes(32);  // It holds the headers, and so limits them.
constexpr std::chrono::seconds longest_idle = 30s;
constexpr std::chrono::seconds longest_upload = 300s;
// A client that is cut off while it sends may never see why, so a refused body is read up to this, and dropped.
constexpr Bytes largest_drained = mebibytes(64);
constexpr int handler_threads = 8;
constexpr std::size_t most_form_parts = 600;
constexpr std::size_t most_parts_of_a_large_form = 20'000;

HttpError too_large(Bytes largest) {
  return {Status::too_large,
          {"it is larger than {}, which is the limit", to_string(largest)},
          largest == largest_http_body ? "send only the source files" : "send less"};
}

std::chrono::sys_seconds whole_seconds_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

MHD_Result add_request_value(void* into, MHD_ValueKind kind, const char* name, const char* value) {
  auto& request = *static_cast<HttpRequest*>(into);
  const std::string text = value == nullptr ? "" : value;
  if (kind != MHD_HEADER_KIND) {
    request.fields.emplace(name, text);
  } else if (const auto [place, is_new] = request.headers.emplace(lower(name), text); !is_new) {
    place->second += "\n" + text;
  }
  return MHD_YES;
}

std::string peer_of(MHD_Connection* connection) {
  const MHD_ConnectionInfo* info = JUDGE_MHD(get_connection_info)(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
  return info == nullptr || info->client_addr == nullptr ? "" : host_of(*info->client_addr);
}

MHD_Result send_response(HttpExchange& exchange) {
  const HttpResponse& response = *exchange.response;
  MHD_Response* made = JUDGE_MHD(create_response_from_buffer)(response.body.size(), exchange.response->body.data(),
                                                              MHD_RESPMEM_PERSISTENT);
  if (made == nullptr) return MHD_NO;
  JUDGE_MHD(add_response_header)(made, "Content-Type", response.type.c_str());
  for (const auto& [name, value] : response.headers) JUDGE_MHD(add_response_header)(made, name.c_str(), value.c_str());
  const MHD_Result queued =
      JUDGE_MHD(queue_response)(exchange.connection, static_cast<unsigned>(response.status), made);
  JUDGE_MHD(destroy_response)(made);
  return queued;
}

// A connection may also hold a file, and the rest of the judge needs its own.
unsigned connections_possible() {
  constexpr rlim_t for_judging = 512;
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::min<rlim_t>(files.rlim_max, 65'536);
  ::setrlimit(RLIMIT_NOFILE, &files);
  return static_cast<unsigned>(
      std::min<rlim_t>(most_connections, (std::max(files.rlim_cur, for_judging + 64) - for_judging) / 2));
}

}  // namespace

class HttpServer::Daemon {
 public:
  Daemon(Fd listening, HttpHandlers handlers) : listening_(std::move(listening)), handlers_(std::move(handlers)) {
    // At its own limit the library leaves callers waiting. Ours is lower, and hangs up on them at once.
    daemon_ = JUDGE_MHD(start_daemon)(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, may_connect, this, on_request, this,
        MHD_OPTION_LISTEN_SOCKET, listening_.get(), MHD_OPTION_CONNECTION_LIMIT, limit_ + 16,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, connection_memory.size(), MHD_OPTION_CONNECTION_TIMEOUT,
        static_cast<unsigned>(longest_idle.count()), MHD_OPTION_NOTIFY_CONNECTION, on_connection, this,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, this, MHD_OPTION_END);
    if (daemon_ == nullptr) throw_system_fault("start the web server");
    for (int i = 0; i < handler_threads; ++i) threads_.emplace_back([this] { handle_requests(); });
  }
  Daemon(Daemon&&) = delete;

  ~Daemon() {
    JUDGE_MHD(quiesce_daemon)(daemon_);
    std::unique_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
    lock.unlock();
    for (std::thread& thread : threads_) thread.join();
    for (int tries = 0; unsent_ > 0 && tries < 200; ++tries) std::this_thread::sleep_for(10ms);
    JUDGE_MHD(stop_daemon)(daemon_);
  }

 private:
  static MHD_Result may_connect(void* self, const sockaddr* address, socklen_t size) {
    const auto& daemon = *static_cast<Daemon*>(self);
    const std::string peer = size == 0 ? "" : host_of(*address);
    const bool is_greedy =
        !is_loopback(peer) && daemon.peers_.count(peer) >= std::min(most_from_one_address, daemon.limit_ / 2);
    return daemon.peers_.size() < daemon.limit_ && !is_greedy ? MHD_YES : MHD_NO;
  }

  static void on_connection(void* self, MHD_Connection* connection, void** /*state*/,
                            MHD_ConnectionNotificationCode code) {
    std::multiset<std::string>& peers = static_cast<Daemon*>(self)->peers_;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
      peers.insert(peer_of(connection));
    } else {
      peers.extract(peer_of(connection));
    }
  }

  static void on_completed(void* self, MHD_Connection* /*connection*/, void** state,
                           MHD_RequestTerminationCode /*why*/) {
    const std::unique_ptr<HttpExchange> exchange(static_cast<HttpExchange*>(std::exchange(*state, nullptr)));
    static_cast<Daemon*>(self)->unsent_ -=
        static_cast<int>(static_cast<Daemon*>(self)->handed_over_.erase(exchange.get()));
  }

  // Called for the headers, for each piece of the body, at its end, and once more when the connection is resumed.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                               const char* /*version*/, const char* data, std::size_t* size, void** state) {
    auto& daemon = *static_cast<Daemon*>(self);
    if (*state == nullptr) {
      *state = new HttpExchange{
          connection, {.method = method, .path = path, .peer = peer_of(connection), .arrived = whole_seconds_now()}};
      return daemon.begin(*static_cast<HttpExchange*>(*state));
    }
    auto& exchange = *static_cast<HttpExchange*>(*state);
    if (*size > 0) return daemon.take(exchange, {data, std::exchange(*size, 0)});
    return exchange.response ? send_response(exchange) : daemon.hand_over(exchange);
  }

  [[nodiscard]] MHD_Result begin(HttpExchange& exchange) const {
    HttpRequest& request = exchange.request;
    for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND})
      JUDGE_MHD(get_connection_values)(exchange.connection, kind, add_request_value, &request);
    const Bytes length{parse_number<std::int64_t>(request.header("content-length")).value_or(0)};
    exchange.response = handlers_.screen(request);
    exchange.largest = handlers_.largest_body(request);
    if (!exchange.response && length > exchange.largest)
      exchange.response = handlers_.refuse(request, too_large(exchange.largest));
    const bool can_refuse_now = length > largest_drained || !request.header("expect").empty();
    return exchange.response && can_refuse_now ? send_response(exchange) : MHD_YES;
  }

  [[nodiscard]] MHD_Result take(HttpExchange& exchange, std::string_view piece) const {
    exchange.received += bytes(piece.size());
    if (exchange.received > largest_drained || whole_seconds_now() - exchange.request.arrived > longest_upload)
      return MHD_NO;
    if (exchange.response) return MHD_YES;
    try {
      if (exchange.received > exchange.largest) throw too_large(exchange.largest);
      exchange.body.add(piece);
    } catch (const HttpError& error) {
      exchange.response = handlers_.refuse(exchange.request, error);
    } catch (const Fault& fault) {
      log_warning(fault.what());
      exchange.response = handlers_.refuse(exchange.request,
                                           {Status::unavailable, "the server has no room for it, so nothing was stored",
                                            "try again soon, and tell your teacher"});
    }
    return MHD_YES;
  }

  MHD_Result hand_over(HttpExchange& exchange) {
    exchange.request.arrived = whole_seconds_now();
    const std::scoped_lock lock(mutex_);
    if (closing_) {
      exchange.response = handlers_.refuse(
          exchange.request, {Status::unavailable, "the server is stopping, so nothing was stored", "try again soon"});
      return send_response(exchange);
    }
    JUDGE_MHD(suspend_connection)(exchange.connection);
    waiting_.push_back(&exchange);
    handed_over_.insert(&exchange);
    ++unsent_;
    changed_.notify_one();
    return MHD_YES;
  }

  void handle_requests() {
    for (std::unique_lock lock(mutex_);; lock.lock()) {
      changed_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      HttpExchange& exchange = *waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      try {
        exchange.body.read_form(exchange.connection, exchange.request,
                                exchange.largest > largest_http_body ? most_parts_of_a_large_form : most_form_parts);
        exchange.response = handlers_.answer(exchange.request);
      } catch (const Error& error) {
        exchange.response = handlers_.refuse(exchange.request, {Status::bad_request, error.what()});
      }
      exchange.request = {};  // Its connection may be slow to take the response.
      exchange.body = {};
      JUDGE_MHD(resume_connection)(exchange.connection);
    }
  }

  const Fd listening_;
  const HttpHandlers handlers_;
  const unsigned limit_ = connections_possible();
  MHD_Daemon* daemon_ = nullptr;
  // These two are the library's thread's.
  std::multiset<std::string> peers_;
  std::set<const HttpExchange*> handed_over_;
  std::atomic<int> unsent_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<HttpExchange*> waiting_;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

HttpServer::HttpServer(Fd listening, HttpHandlers handlers)
    : daemon_(std::make_unique<Daemon>(std::move(listening), std::move(handlers))) {}
HttpServer::~HttpServer() = default;

}  // namespace judge
