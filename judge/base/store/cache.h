#pragma once

#include <atomic>
#include <map>

#include <algorithm>
#include <array>
#include "base/store/store.h"

namespace judge {

// Changes whenever the file does: its device, inode, size and ctime. Empty if there is no such file.
std::string file_signature(const fs::path& path);
// The same for a file, or for a folder with all that is below it.
Digest tree_signature(const fs::path& path);

// Each is a folder of the cache. A name that is not listed here does not compile, so the cap and `clear` miss none.
struct CacheKind : std::string_view {
  static constexpr std::array all{"programs", "warnings", "results", "headers", "digests",
                                  "grammars", "prompts",  "groups",  "tests",   "packages"};

  consteval CacheKind(const char* name)
      : std::string_view(all.at(std::ranges::find(all, std::string_view(name)) - all.begin())) {}
};

// The user's cache: a Store of capped size. Losing it costs only time, so a write that fails is a warning.
class Cache {
 public:
  // $JUDGE_CACHE_DIR, else $XDG_CACHE_HOME/judge, else ~/.cache/judge; capped at $JUDGE_CACHE_MIB.
  Cache();
  Cache(Cache&&) = delete;
  ~Cache();  // Evicts the least recently used entries, if this process may have passed the cap.

  [[nodiscard]] std::optional<std::string> get(CacheKind kind, const Digest& key) const {
    return store_.get(kind, key);
  }
  void put(CacheKind kind, const Digest& key, std::string_view value);

  // For a file too large to load. `get_file` makes it appear at `target`, or returns false.
  [[nodiscard]] bool get_file(CacheKind kind, const Digest& key, const fs::path& target);
  // Where it lies in the cache, if it is whole. It may be evicted at any time.
  [[nodiscard]] std::optional<fs::path> find_file(CacheKind kind, const Digest& key);
  [[nodiscard]] bool has_file(CacheKind kind, const Digest& key) const {
    std::error_code unreadable;
    return fs::exists(store_.path_of(kind, key), unreadable);
  }
  void put_file(CacheKind kind, const Digest& key, const fs::path& source);

  // The digest of a file's content, remembered by its signature.
  Digest file_digest(const fs::path& path);
  Digest files_digest(const Strings& paths);

  struct Usage {
    std::size_t entries = 0;
    Bytes size;
  };
  [[nodiscard]] std::map<std::string, Usage> usage_by_kind() const;
  void clear() const { evict_down_to({}); }
  [[nodiscard]] const fs::path& folder() const { return store_.folder(); }
  [[nodiscard]] Bytes cap() const { return cap_; }

 private:
  template <typename Write>
  void try_writing(Bytes size, Write write);
  template <typename Compute>
  Digest remembered_digest(const Strings& paths, Compute compute);
  void evict_down_to(Bytes target) const;

  Store store_;
  Bytes cap_;
  std::atomic<std::int64_t> written_ = 0;
  std::atomic<bool> warned_ = false;
};

}  // namespace judge
