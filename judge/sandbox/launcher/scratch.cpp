#include "sandbox/launcher/scratch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

constexpr const char* scratch_folders[] = {".", protocol::working_folder, protocol::temp_folder};

}  // namespace

bool lies_in(const fs::path& path, const fs::path& folder) {
  const std::string& text = path.native();
  const std::size_t length = folder.native().size();
  return text.starts_with(folder.native()) && (text.size() == length || text[length] == '/');
}

Scratch::Scratch(const protocol::Setup& setup) : setup_(setup), root_(setup.visible_scratch()) {
  // Dated 1970, so that even a change within this tick of the clock shows.
  const timespec long_ago[2] = {};
  for (const char* name : scratch_folders) {
    require(::utimensat(AT_FDCWD, (root_ / name).c_str(), long_ago, 0) == 0, "prepare the scratch folder");
  }
}

bool Scratch::changed() const {
  return changed_ || std::ranges::any_of(scratch_folders, [&](const char* name) {
           struct stat now {};
           return ::stat((root_ / name).c_str(), &now) != 0 || now.st_mtime != 0;
         });
}

std::optional<fs::path> Scratch::place_of(const fs::path& path) const {
  if (lies_in(path, root_ / protocol::working_folder) || lies_in(path, root_ / protocol::temp_folder)) return path;
  if (setup_.processes > 1 && lies_in(path, "/dev/shm"))
    return root_ / protocol::temp_folder / path.lexically_relative("/dev/shm");
  const fs::path tmp = "/tmp";
  if (!lies_in(path, tmp)) return {};
  const std::string rest = path.native().substr(tmp.native().size());
  // What the program is shown may itself lie in the real /tmp.
  const auto on_the_way = [&asked = path](const fs::path& shown) {
    return lies_in(asked, shown) || lies_in(shown, asked);
  };
  if (rest.size() > 1 &&
      (on_the_way(root_) || std::ranges::any_of(setup_.readable, on_the_way) ||
       std::ranges::any_of(setup_.writable, on_the_way) || std::ranges::any_of(setup_.links, on_the_way))) {
    return {};
  }
  return (root_ / protocol::temp_folder) += rest;
}

// A file without a name takes room for as long as it is open or mapped. Whatever the program is handed holds a shared
// lock, which it cannot drop, so a file that we can lock for ourselves is one that it has let go.
void Scratch::take_stock() {
  size_ = {};
  entries_ = folders_;
  for (auto at = files_.begin(); at != files_.end();) {
    const File& file = at->second;
    struct stat status {};
    ::fstat(file.descriptor, &status);
    if (status.st_nlink == 0 && ::flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 &&
        ::ftruncate(file.descriptor, 0) == 0) {
      ::close(file.descriptor);
      at = files_.erase(at);
      continue;
    }
    size_ += Bytes{status.st_size - file.given.value_or(Bytes{}).count};
    if (!file.given) ++entries_;
    ++at;
  }
}

bool Scratch::has_room() {
  take_stock();
  if (entries_ < scratch_entries && size_ < scratch_size) return true;
  was_full_ = true;
  errno = ENOSPC;
  return false;
}

bool Scratch::overflows() {
  if (setup_.isolation == Isolation::namespaces) {
    struct statvfs status {};
    if (::statvfs(root_.c_str(), &status) == 0 && (status.f_bfree == 0 || status.f_ffree == 0)) {
      was_full_ = changed_ = true;
    }
    return false;
  }
  take_stock();
  was_full_ |= size_ > scratch_size;
  return size_ > scratch_size;
}

bool Scratch::follow(int descriptor, bool created) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return false;
  if (files_.contains(status.st_ino)) return true;
  const int own = ::open(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), O_RDWR | O_CLOEXEC);
  if (own >= 0) files_[status.st_ino] = {own, created ? std::nullopt : std::optional(Bytes{status.st_size})};
  return own >= 0;
}

int Scratch::open(const fs::path& place, int flags, mode_t mode) {
  const bool creates =
      (flags & O_TMPFILE) == O_TMPFILE || ((flags & O_CREAT) != 0 && ::access(place.c_str(), F_OK) != 0);
  if (creates && !has_room()) return -1;
  constexpr int passed_on = O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND | O_NONBLOCK | O_TMPFILE;
  const int file = ::open(place.c_str(), (flags & passed_on) | O_NOFOLLOW | O_CLOEXEC, (mode & 0777U) | 0600U);
  if (file < 0) return -1;
  const bool writes = creates || (flags & O_ACCMODE) != O_RDONLY;
  if (::flock(file, LOCK_SH | LOCK_NB) == 0 && (!writes || follow(file, creates))) return file;
  ::close(file);
  return -1;
}

int Scratch::make_folder(const fs::path& place, mode_t mode) {
  if (::access(place.c_str(), F_OK) != 0 && !has_room()) return -1;
  const int result = ::mkdir(place.c_str(), (mode & 0777U) | 0700U);
  if (result == 0) ++folders_;
  return result;
}

int Scratch::remove(const fs::path& place, int flags) {
  const int result = ::unlinkat(AT_FDCWD, place.c_str(), flags);
  if (result == 0 && (flags & AT_REMOVEDIR) != 0) --folders_;
  return result;
}

}  // namespace judge::launcher
