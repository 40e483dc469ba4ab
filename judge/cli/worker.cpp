#include <atomic>

#include "base/log.h"
#include "base/os/process.h"
#include "base/os/shutdown.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "queue/remote_worker.h"

namespace judge {
namespace {

struct WorkerOptions : RunningOptions {
  std::string server;
  std::string nats;

  std::vector<Option> list() {
    return without({"--json", "--fresh"}, after({{"SERVER_URL", "", "The server's address", &server, true},
                                                 {"--nats", "URL", "The NATS server that it uses", &nats, true}}));
  }
};

std::atomic<RemoteWorker*> running_worker = nullptr;

[[noreturn]] void end_worker(Exit exit) {
  if (RemoteWorker* worker = running_worker) worker->leave();
  begin_shutdown();
  std::_Exit(static_cast<int>(exit));
}

Exit work_for_server(const WorkerOptions& options) {
  on_interrupt([] { end_worker(Exit::well); });
  running_worker =
      new RemoteWorker(options.server, std::string(trim(environment("JUDGE_TOKEN"))), options.nats, options.engine());
  options.say(running_worker.load()->greeting());
  try {
    running_worker.load()->run();
  } catch (const InputError& refusal) {
    log_warning(fmt::format("the server refuses this worker: {}", refusal.what()));
    end_worker(Exit::unusable);
  }
}

}  // namespace

Subcommand worker_command() {
  return subcommand("worker", "Judge for a server on another machine, with the token in $JUDGE_TOKEN",
                    "judge worker https://judge.example.edu --nats tls://nats.example.edu", work_for_server);
}

}  // namespace judge
