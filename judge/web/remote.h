#pragma once

#include "http/client.h"
#include "judging/result.h"

namespace judge {

// A server, as `judge submit` uses it. What it refuses is an InputError, and no answer or its own failure a Fault.
class RemoteServer {
 public:
  // Either may be a whole link.
  RemoteServer(const std::string& url, const std::string& token);

  // Returns the submission's id.
  [[nodiscard]] std::int64_t submit(const std::string& assignment, const std::string& problem,
                                    std::vector<NamedFile> files, HttpRequest::Values fields) const;
  // Waits for it, even while the server restarts. `on_wait` is told how many are ahead of it.
  Result result_of(std::int64_t id, const std::function<void(std::size_t)>& on_wait) const;

 private:
  std::string url_;
  Strings headers_;
};

}  // namespace judge
