#include "base/os/temp.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include <atomic>
#include <mutex>
#include "base/error.h"
#include "base/os/process.h"
#include "base/os/shutdown.h"

namespace judge {
namespace {

constexpr std::string_view root_prefix = "judge-work-";
constexpr const char* locked_mark = "locked";

void open_up(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(folder, ignored))) return;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (const auto& entry : fs::directory_iterator(folder, ignored)) open_up(entry.path());
}

// A script may have left a folder that its owner cannot write to, as Go does.
void remove_tree(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (error != std::errc::permission_denied) return;
  open_up(path);
  fs::remove_all(path, error);
}

fs::path make_unique_folder(const fs::path& parent, std::string_view prefix) {
  std::string name = parent / fmt::format("{}XXXXXX", prefix);
  if (::mkdtemp(name.data()) == nullptr) throw_system_fault("make a temporary folder in", parent.native());
  return name;
}

Fd lock_folder(const fs::path& path, int how) {
  Fd folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  return folder && ::flock(folder.get(), how) == 0 ? std::move(folder) : Fd();
}

// A live judge holds a lock on its folder. The mark, made under that lock, tells a dead one from one just starting.
void remove_abandoned_roots(const fs::path& parent, const std::string& prefix) {
  std::error_code unlistable;
  for (const auto& entry : fs::directory_iterator(parent, unlistable)) {
    if (!entry.path().filename().native().starts_with(prefix)) continue;
    struct stat status {};
    if (::lstat((entry.path() / locked_mark).c_str(), &status) != 0 || status.st_uid != ::geteuid()) continue;
    if (const Fd lock = lock_folder(entry.path(), LOCK_EX | LOCK_NB)) remove_tree(entry.path());
  }
}

struct TempRoot {
  TempRoot() {
    fs::path parent = environment("TMPDIR");
    // Under root, programs run as nobody, who must be able to reach them.
    const bool root = ::geteuid() == 0;
    if (parent.empty() || !fs::is_directory(parent) || (root && !open_to_everyone(parent))) parent = "/tmp";
    parent = fs::canonical(parent);
    // The host's name is part of ours, as a folder's lock does not reach other machines that share $TMPDIR.
    char host[64] = {};
    ::gethostname(host, sizeof host - 1);
    const std::string prefix = fmt::format("{}{}-", root_prefix, host);
    remove_abandoned_roots(parent, prefix);
    path = make_unique_folder(parent, prefix);
    claim();
  }

  void claim() {
    lock = lock_folder(path, LOCK_EX);
    if (lock) write_file(path / locked_mark, "");
    if (::geteuid() == 0) ::chmod(path.c_str(), 0711);
  }

  // A cleaner of old files may remove it under a server. One that somebody else has made in its place is not used.
  void keep_alive() {
    const std::scoped_lock turn(mutex);
    struct stat status {};
    if (::lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid()) return;
    if (is_removed) return;
    if (::mkdir(path.c_str(), 0700) != 0) throw_system_fault("make the temporary folder", path.native());
    claim();
  }
  TempRoot(TempRoot&&) = delete;
  ~TempRoot() { remove_tree(path); }

  fs::path path;
  Fd lock;
  std::mutex mutex;
  std::atomic<bool> is_removed = false;
  OnShutdown clean_up{[this] {
    is_removed = true;
    remove_tree(path);
  }};
};

}  // namespace

const fs::path& temp_root() {
  static TempRoot root;
  root.keep_alive();
  return root.path;
}

TempDir::TempDir() : path_(make_unique_folder(temp_root(), "")) {}

TempDir::~TempDir() {
  if (!path_.empty()) remove_tree(path_);
}

Fd unnamed_file() {
  std::string name = temp_root() / "XXXXXX";
  Fd file(::mkostemp(name.data(), O_CLOEXEC));
  if (!file) throw_system_fault("make a temporary file in", temp_root().native());
  ::unlink(name.c_str());
  return file;
}

bool open_to_everyone(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  fs::path walked;
  return !error && std::all_of(real.begin(), real.end(), [&](const fs::path& part) {
    return (fs::status(walked /= part).permissions() & fs::perms::others_exec) != fs::perms::none;
  });
}

}  // namespace judge
