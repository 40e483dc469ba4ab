#pragma once

#include "base/os/files.h"

namespace judge {

// A fresh folder that is removed with its owner. All of them lie in one private folder under $TMPDIR, which goes when
// the process ends; after a `kill -9`, the next judge removes it.
class TempDir {
 public:
  TempDir();
  TempDir(TempDir&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  TempDir& operator=(TempDir&& other) noexcept {
    std::swap(path_, other.path_);
    return *this;
  }
  ~TempDir();

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

const fs::path& temp_root();

// A file on disk that has no name.
Fd unnamed_file();

// Whether a user who owns nothing can pass through every folder down to `path`.
bool open_to_everyone(const fs::path& path);

}  // namespace judge
