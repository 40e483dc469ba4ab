#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace judge {

using Command = std::vector<std::string>;

// The variable's value; empty if it is unset.
std::string environment(const char* name);

// Every executable called `name` on the PATH, in order. A name with a slash stands for itself.
std::vector<std::filesystem::path> find_on_path(const std::string& name);

// A process that runs outside the sandbox: never a submission. It is killed if it outlives its owner.
class Child {
 public:
  // `descriptors[i]` becomes the child's descriptor i; -1 gives it /dev/null. It starts with default signal handling.
  Child(const Command& command, const std::vector<int>& descriptors);
  Child(Child&&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }
  // Does nothing once it has been waited for.
  void signal(int number) const;
  // The exit code, or 128 plus the signal.
  int wait();

 private:
  pid_t pid_ = -1;
};

struct CommandOutput {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// Runs a trusted tool to its end. No shell is involved.
CommandOutput run_trusted(const Command& command);

}  // namespace judge
