#pragma once

#include "base/os/temp.h"
#include "base/store/cache.h"

namespace judge {

// A file as it was at one moment, so that the bytes that are used are the bytes that were digested. A small file is
// held in memory. A large one stays on disk, and is watched.
class Snapshot {
 public:
  Snapshot() = default;  // Of no file; it opens as an empty one.
  Snapshot(const fs::path& path, Cache& cache, Bytes largest_held);

  explicit operator bool() const { return !digest_.empty(); }
  [[nodiscard]] Bytes size() const { return size_; }
  [[nodiscard]] Fd open() const;
  // Call it after reading. Throws InputError if the file has been changed since.
  void require_unchanged() const;

  [[nodiscard]] const Digest& digest() const { return digest_; }
  [[nodiscard]] auto fields() const { return std::tie(digest_); }

 private:
  Digest digest_;
  Bytes size_;
  std::string content_;
  fs::path watched_;
  std::string signature_;
};

}  // namespace judge
