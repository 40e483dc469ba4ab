#pragma once

#include <condition_variable>
#include <optional>

#include "base/error.h"
#include "base/os/files.h"
#include "base/os/memo.h"
#include "sandbox/protocol.h"

namespace judge {

std::string_view name_of(Isolation isolation);

// Whose program runs. Under root, each runs as a different unprivileged user.
enum class Author { student, setter };

// What the programs in one Box may see and do.
struct View {
  std::vector<fs::path> readable;  // Those that do not exist are left out.
  std::vector<fs::path> writable;
  bool forks = false;  // Freely, as compilers and tools need to.
  Author author = Author::student;
  Bytes memory = mebibytes(256);  // The largest memory limit of any of its jobs.
  std::vector<NamedFile> data;    // Each job that has no folder of its own finds these in its working folder.
  Console console = Console::none;
  int processes = 1;  // How many it may have at once. With `forks`, 1 stands for any number.
  // A name at the top of the file system, and the folder that it stands for. Only namespaces can give one.
  std::pair<fs::path, fs::path> alias;
};

// The folders of the system's programs and libraries. Not all of /usr: people keep problems in /usr/src and /usr/share.
const std::vector<fs::path>& system_folders();

// No level of isolation that was tried works on this machine.
class NoSandbox : public Fault {
 public:
  explicit NoSandbox(std::vector<std::pair<Isolation, Diagnostic>> tried);

  std::vector<std::pair<Isolation, Diagnostic>> levels;
};

// This machine's way of confining programs, shared by all Boxes.
class Sandbox {
 public:
  // Takes the strongest level that works, or exactly the one `wanted`. It never picks `none` by itself.
  explicit Sandbox(std::optional<Isolation> wanted = std::nullopt);

  [[nodiscard]] Isolation isolation() const { return isolation_; }
  // The user that programs run as; 0 if they stay the judge's own.
  [[nodiscard]] static unsigned user_for(Author author);
  // Whether a program can reach `path` when its View lists it.
  [[nodiscard]] bool can_show(const fs::path& path, fs::perms needed = fs::perms::others_exec) const;
  // Lets every program's user read a folder that the judge has made.
  static void make_readable(const fs::path& folder);
  // Gives such a folder to the user that `author`'s programs run as, so that they can write in it.
  static void hand_over(const fs::path& folder, Author author);

  // Held while a program runs. An `alone` turn waits until no other is held, and keeps new ones out.
  class Turn {
   public:
    Turn(Sandbox& sandbox, bool alone);
    Turn(Turn&&) = delete;
    ~Turn();

   private:
    Sandbox& sandbox_;
    bool alone_;
  };

 private:
  friend class Box;
  void probe();

  Isolation isolation_ = Isolation::namespaces;
  Fd launcher_;
  Memo<protocol::Filter> filters_;

  std::mutex mutex_;
  std::condition_variable_any turn_ended_;
  int running_ = 0;
  int wanting_alone_ = 0;
};

}  // namespace judge
