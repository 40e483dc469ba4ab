#include "base/store/snapshot.h"

#include "base/error.h"

namespace judge {

Snapshot::Snapshot(const fs::path& path, Cache& cache, Bytes largest_held) {
  if (path.empty()) return;
  signature_ = file_signature(path);
  const Fd file = Fd::for_reading(path);
  size_ = file.size();
  if (size_ < largest_held) {
    digest_ = digest_of(content_ = file.content());
    return;
  }
  digest_ = cache.file_digest(watched_ = path);
  require_unchanged();
}

Fd Snapshot::open() const { return watched_.empty() ? Fd::in_memory(content_) : Fd::for_reading(watched_); }

void Snapshot::require_unchanged() const {
  if (!watched_.empty() && file_signature(watched_) != signature_)
    throw InputError(watched_, "it changed while it was in use", "run the same command again");
}

}  // namespace judge
