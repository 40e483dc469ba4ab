#pragma once

// A request passes through the folders in this order:
//
//   http/           bytes become a request, within the limits
//   web/            who is asking, and what they may see or do
//   course/store/   what must not be lost is committed before the answer leaves
//   queue/          stored submissions are judged, fairly
//   course/         the assignments as their snapshots have them, and stored results as points

#include "web/site.h"

namespace judge {

struct ServerOptions {
  Strings paths;  // Course files, assignment files and problem folders.
  fs::path data;
  std::string listen;
  std::string url;  // Empty: that of `listen`.
  std::string trusted_header;
  std::string sign_out_url;
  EngineOptions engine;
  std::string nats_url;  // Empty: there are no workers on other machines.
  bool only_workers = false;
};

// It answers from when it is made. Its threads are not waited for, so it must live until the process ends.
class Server {
 public:
  // Throws InputError if it cannot serve safely.
  explicit Server(const ServerOptions& options);

  // Where it is, and how to get in.
  [[nodiscard]] const std::string& greeting() const { return greeting_; }
  [[noreturn]] void follow_files();
  // Answers the requests that have arrived, and leaves the database as one file.
  void stop();

 private:
  Listener listener_;
  ServedCourses course_;
  std::string url_;
  std::string greeting_;
  Workers workers_;
  Site site_;
  std::optional<HttpServer> http_;
};

}  // namespace judge
