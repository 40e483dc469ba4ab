#pragma once

// One thread waits on every connection, so one that is idle or slow holds none. When a request has arrived whole, its
// connection is suspended until one of a few handler threads has the response.

#include <functional>
#include <memory>

#include "http/listener.h"
#include "http/message.h"

namespace judge {

constexpr Bytes largest_http_body = mebibytes(4);

// None of these may throw.
struct HttpHandlers {
  // From the headers alone. A response refuses the request, and none of its body is kept. It must be quick.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> screen;
  std::function<HttpResponse(const HttpRequest&)> answer;
  std::function<HttpResponse(const HttpRequest&, const HttpError&)> refuse;
  std::function<Bytes(const HttpRequest&)> largest_body;  // From the headers alone.
};

class HttpServer {
 public:
  HttpServer(Fd listening, HttpHandlers handlers);
  HttpServer(HttpServer&&) = delete;
  ~HttpServer();  // Answers the requests that have arrived.

 private:
  class Daemon;
  std::unique_ptr<Daemon> daemon_;
};

}  // namespace judge
