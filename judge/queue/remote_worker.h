#pragma once

#include <list>

#include "http/client.h"
#include "queue/protocol.h"

namespace judge {

// `judge worker`. See protocol.h. Its threads are not waited for, so it must live until the process ends.
class RemoteWorker {
 public:
  RemoteWorker(const std::string& server_url, const std::string& token, std::string nats_url,
               const EngineOptions& options);

  [[nodiscard]] std::string greeting() const;
  // Throws InputError once the server refuses it.
  [[noreturn]] void run();
  // Gives its jobs back. From now on it posts no result: the signal that stops it may hit a running program too.
  void leave();

 private:
  struct ReadyProblem {
    TempDir folder;
    std::optional<ServedProblems> served;
  };

  [[nodiscard]] HttpResponse call(const std::string& path, std::vector<NamedFile> posted = {}) const;
  [[nodiscard]] std::string fetch(const std::string& path) const;
  void beat();
  void read_mailbox();
  void work_on(const std::string& id, const std::stop_token& stop);
  Result result_for(const std::string& id, const std::stop_token& stop);
  std::shared_ptr<ReadyProblem> problem_for(const std::string& id, const Order& order);
  void fetch_package(const std::string& id, const fs::path& folder);

  const std::string server_url_;
  const std::string token_;
  const std::string nats_url_;
  const unsigned slots_;
  Engine engine_;
  std::atomic<bool> is_leaving_ = false;

  std::mutex beating_;  // So that the last beat is the one that says it has left.
  mutable std::mutex mutex_;
  Beat state_;
  std::string stream_;
  std::map<std::string, std::stop_source> running_;
  KeyedLocks preparing_;
  std::list<std::pair<Digest, std::shared_ptr<ReadyProblem>>> ready_;  // The last used first.
};

}  // namespace judge
