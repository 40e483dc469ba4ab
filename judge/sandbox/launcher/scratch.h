#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>

#include "sandbox/protocol.h"

namespace judge::launcher {

namespace fs = std::filesystem;

// The folder that holds a program's working folder and its /tmp. Under namespaces it is a tmpfs, which the kernel caps.
// Under Landlock it is an ordinary folder in which only the launcher can write, so it knows and counts every file.
class Scratch {
 public:
  explicit Scratch(const protocol::Setup& setup);

  // Where the file that a program calls `path` lies, if that is in here. `path` is absolute and normal.
  [[nodiscard]] std::optional<fs::path> place_of(const fs::path& path) const;

  // As the system calls, for a place in here. They fail with ENOSPC when it is full.
  int open(const fs::path& place, int flags, mode_t mode);
  int make_folder(const fs::path& place, mode_t mode);
  int remove(const fs::path& place, int flags);

  // Whether the program has written more than it may. The kernel stops that under namespaces, so there it never has.
  bool overflows();
  [[nodiscard]] bool was_full() const { return was_full_; }

  void note_change() { changed_ = true; }
  [[nodiscard]] bool changed() const;

 private:
  struct File {
    int descriptor;
    std::optional<Bytes> given;  // Its size at the start, if it is a data file.
  };
  bool follow(int descriptor, bool created);
  void take_stock();
  bool has_room();

  const protocol::Setup& setup_;
  fs::path root_;
  std::map<ino_t, File> files_;  // Those that were opened for writing.
  int folders_ = 0;
  int entries_ = 0;
  Bytes size_;
  bool was_full_ = false;
  bool changed_ = false;
};

bool lies_in(const fs::path& path, const fs::path& folder);

}  // namespace judge::launcher
