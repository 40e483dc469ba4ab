#include "base/os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/error.h"
#include "base/os/fd.h"
#include "base/text/strings.h"

namespace judge {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::filesystem::path> find_on_path(const std::string& name) {
  std::vector<std::filesystem::path> found;
  const auto consider = [&](const std::filesystem::path& path) {
    if (::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path)) found.push_back(path);
  };
  if (contains(name, "/")) {
    consider(name);
    return found;
  }
  const std::string search_path = environment("PATH") + ":/usr/local/bin:/usr/bin:/bin";
  for (const std::string_view folder : split(search_path, ':')) {
    if (folder.starts_with('/')) consider(std::filesystem::path(folder) / name);
  }
  return found;
}

Child::Child(const Command& command, const std::vector<int>& descriptors) {
  const int count = static_cast<int>(descriptors.size());
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  std::vector<Fd> lifted;  // Copies above the targets, so that placing one descriptor cannot overwrite another.
  for (int target = 0; const int source : descriptors) {
    if (source < 0) {
      ::posix_spawn_file_actions_addopen(&actions, target++, "/dev/null", O_RDWR, 0);
    } else {
      ::posix_spawn_file_actions_adddup2(&actions, lifted.emplace_back(::fcntl(source, F_DUPFD_CLOEXEC, count)).get(),
                                         target++);
    }
  }
  ::posix_spawn_file_actions_addclosefrom_np(&actions, count);

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  const int error = ::posix_spawnp(&pid_, command.front().c_str(), &actions, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_system_fault("start", command.front(), error);
}

Child::~Child() {
  if (pid_ < 0) return;
  signal(SIGKILL);
  wait();
}

void Child::signal(int number) const {
  if (pid_ > 0) ::kill(pid_, number);  // To kill(), -1 means every process.
}

int Child::wait() {
  int status = 0;
  while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  pid_ = -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

CommandOutput run_trusted(const Command& command) {
  const Fd out = Fd::in_memory();
  const Fd err = Fd::in_memory();
  const int exit_code = Child(command, {-1, out.get(), err.get()}).wait();
  return {exit_code, out.content(), err.content()};
}

}  // namespace judge
