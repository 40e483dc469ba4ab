#include "base/store/cache.h"

#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "base/error.h"
#include "base/log.h"
#include "base/os/process.h"
#include "base/os/temp.h"

namespace judge {
namespace {

constexpr Bytes default_cap = mebibytes(4096);
constexpr Bytes disk_block = kibibytes(4);

fs::path cache_folder() {
  if (const std::string folder = environment("JUDGE_CACHE_DIR"); !folder.empty()) return full_path(folder);
  const fs::path parent = xdg_folder("XDG_CACHE_HOME", ".cache");
  return parent.empty() ? temp_root() / "cache" : parent / "judge";
}

Bytes cache_cap() {
  const std::string text = environment("JUDGE_CACHE_MIB");
  if (text.empty()) return default_cap;
  const auto mib = parse_number<std::uint32_t>(text);
  if (!mib)
    throw InputError(nowhere, {R"(JUDGE_CACHE_MIB is "{}")", text}, "set it to a whole number of MiB, such as 4096");
  return mebibytes(*mib);
}

struct CacheEntry {
  fs::path path;
  Bytes size;
  std::time_t used;
};

// Only files that we named: the user may have pointed JUDGE_CACHE_DIR at a folder that holds other things.
std::vector<CacheEntry> cache_entries(const fs::path& folder) {
  std::vector<CacheEntry> entries;
  for (const std::string_view kind : CacheKind::all) {
    for (const fs::path& path : entries_of(folder / kind)) {
      const bool ours = path.filename().native().size() == digest_of("").size() || AtomicFile::is_leftover(path);
      struct stat status {};
      if (ours && ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
        entries.push_back({path, std::max(Bytes{status.st_size}, disk_block), status.st_mtime});
      }
    }
  }
  return entries;
}

std::string signature_of(const struct stat& status) {
  return fmt::format("{} {} {} {}.{}", status.st_dev, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

Digest checksum_key(const Digest& key) { return digest_of("checksum " + key); }

}  // namespace

std::string file_signature(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? signature_of(status) : "";
}

Digest tree_signature(const fs::path& path) {
  if (!fs::is_directory(path)) return file_signature(path);
  Hasher hasher;
  for (const fs::path& file : files_below(path)) hasher.add(file.native()).add(file_signature(path / file));
  return hasher.digest();
}

Cache::Cache() : store_(cache_folder()), cap_(cache_cap()) {}

Cache::~Cache() {
  // Listing a large cache is slow, so it is done once for each 1% of the cap written, on average over all judges.
  if (written_ == 0) return;
  std::random_device random;
  if (std::uniform_int_distribution<std::int64_t>(0, cap_.count / 100)(random) > written_) return;
  try {
    evict_down_to(cap_);
  } catch (const std::exception& error) {
    log_warning(error.what());
  }
}

template <typename Write>
void Cache::try_writing(Bytes size, Write write) {
  try {
    // Private, since it holds pieces of the answers and students' programs.
    if (written_ == 0 && fs::create_directories(folder())) fs::permissions(folder(), fs::perms::owner_all);
    write();
    const std::int64_t before = written_.fetch_add(std::max(size, disk_block).count);
    const std::int64_t stride = std::max(cap_.count / 8, mebibytes(1).count);  // A long run must keep to the cap too.
    if (before / stride != written_ / stride) evict_down_to(cap_);
  } catch (const std::runtime_error& error) {
    if (!warned_.exchange(true)) log_warning(fmt::format("going on without the cache: {}", error.what()));
  }
}

void Cache::put(CacheKind kind, const Digest& key, std::string_view value) {
  try_writing(bytes(value.size()), [&] { store_.put(kind, key, value); });
}

std::optional<fs::path> Cache::find_file(CacheKind kind, const Digest& key) {
  const std::optional<Digest> expected = get(kind, checksum_key(key));
  try {
    fs::path path = full_path(store_.path_of(kind, key));
    if (expected && file_digest(path) == *expected) return path;
  } catch (const std::runtime_error&) {
    log_detail("a file of the cache has gone; another judge may have evicted it");
  }
  return std::nullopt;
}

bool Cache::get_file(CacheKind kind, const Digest& key, const fs::path& target) {
  const std::string before = file_signature(store_.path_of(kind, key));
  const std::optional<fs::path> path = find_file(kind, key);
  if (!path) return false;
  make_folders(target.parent_path());
  std::error_code evicted;
  // A copy: a hard link would move the ctime by which the digest is remembered.
  return fs::copy_file(*path, target, fs::copy_options::overwrite_existing, evicted) && file_signature(*path) == before;
}

void Cache::put_file(CacheKind kind, const Digest& key, const fs::path& source) {
  const Fd content = Fd::for_reading(source);
  try_writing(content.size(), [&] {
    publish_copy(store_.path_of(kind, key), content);
    store_.put(kind, checksum_key(key), digest_of(content));
  });
}

Digest Cache::file_digest(const fs::path& path) {
  constexpr Bytes quicker_to_read = kibibytes(32);
  const Fd file = Fd::for_reading(path);
  if (file.size() < quicker_to_read) return digest_of(file);
  return remembered_digest({path}, [&] { return digest_of(file); });
}

Digest Cache::files_digest(const Strings& paths) {
  return remembered_digest(paths, [&] {
    Hasher hasher;
    for (const std::string& path : paths) {
      if (::access(path.c_str(), R_OK) == 0) hasher.add(path).add(digest_of(Fd::for_reading(path)));
    }
    return hasher.digest();
  });
}

template <typename Compute>
Digest Cache::remembered_digest(const Strings& paths, Compute compute) {
  constexpr std::time_t coarsest_clock_seconds = 2;
  Hasher signatures;
  std::time_t newest = 0;
  for (const std::string& path : paths) {
    struct stat status {};
    ::stat(path.c_str(), &status);
    signatures.add(signature_of(status));
    newest = std::max(newest, status.st_ctime);
  }
  const Digest key = signatures.digest();
  if (auto known = get("digests", key)) return std::move(*known);
  // A file changed within the current tick of its clock could change again and keep its ctime.
  const bool settled = std::time(nullptr) - newest > coarsest_clock_seconds;
  Digest digest = compute();
  if (settled) put("digests", key, digest);
  return digest;
}

std::map<std::string, Cache::Usage> Cache::usage_by_kind() const {
  std::map<std::string, Usage> usage;
  for (const CacheEntry& entry : cache_entries(folder())) {
    Usage& kind = usage[entry.path.parent_path().filename()];
    ++kind.entries;
    kind.size += entry.size;
  }
  return usage;
}

void Cache::evict_down_to(Bytes target) const {
  std::vector<CacheEntry> entries = cache_entries(folder());
  std::ranges::sort(entries, std::greater(), &CacheEntry::used);
  Bytes kept;
  for (const CacheEntry& entry : entries) {
    std::error_code already_gone;
    if ((kept += entry.size) > target) fs::remove(entry.path, already_gone);
  }
}

}  // namespace judge
