// A submission's calls that name a file. Under namespaces the kernel carries them out, and we only take note. Under
// Landlock we carry out those that fall in the scratch folder, which is how it is capped and how it stands in for /tmp.
// We act on our own copy of the path, made normal, and a submission cannot make a link, so none of them leads out.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "sandbox/launcher/call.h"

namespace judge::launcher {
namespace {

// Those from `create` to `chmod` always change something.
enum class Act {
  open,
  create,
  mkdir,
  unlink,
  rmdir,
  rename,
  link,
  truncate,
  chmod,
  touch,
  stat,
  statx,
  access,
  readlink,
  chdir
};

struct Shape {
  int number;
  Act act;
  int path;  // Which argument it is. If it is not the first, the first is the folder that it starts from.
};

constexpr Shape shapes[] = {
    {SYS_openat, Act::open, 1},         {SYS_mkdirat, Act::mkdir, 1},    {SYS_unlinkat, Act::unlink, 1},
    {SYS_renameat, Act::rename, 1},     {SYS_renameat2, Act::rename, 1}, {SYS_truncate, Act::truncate, 0},
    {SYS_fchmodat, Act::chmod, 1},      {SYS_fchmod, Act::chmod, 0},     {SYS_utimensat, Act::touch, 1},
    {SYS_newfstatat, Act::stat, 1},     {SYS_statx, Act::statx, 1},      {SYS_faccessat, Act::access, 1},
    {SYS_faccessat2, Act::access, 1},   {SYS_linkat, Act::link, 1},      {SYS_chdir, Act::chdir, 0},
    {SYS_readlinkat, Act::readlink, 1},
#ifdef SYS_open  // Newer architectures have only the calls above.
    {SYS_open, Act::open, 0},           {SYS_creat, Act::create, 0},     {SYS_mkdir, Act::mkdir, 0},
    {SYS_unlink, Act::unlink, 0},       {SYS_rmdir, Act::rmdir, 0},      {SYS_rename, Act::rename, 0},
    {SYS_chmod, Act::chmod, 0},         {SYS_utime, Act::touch, 0},      {SYS_utimes, Act::touch, 0},
    {SYS_stat, Act::stat, 0},           {SYS_lstat, Act::stat, 0},       {SYS_access, Act::access, 0},
    {SYS_readlink, Act::readlink, 0},   {SYS_link, Act::link, 0},
#endif
};

const Shape* shape_of(const Call& call) { return std::ranges::find(shapes, call.number(), &Shape::number); }

class PathCall {
 public:
  PathCall(const Call& call, const protocol::Setup& setup, Scratch& scratch)
      : call_(call), shape_(*shape_of(call)), setup_(setup), scratch_(scratch) {}

  std::optional<protocol::Refusal> answer() {
    if (shape_.act == Act::open && !has_plain_mode()) {
      call_.fail(EINVAL);
      return {};
    }
    if (shape_.act == Act::chmod || shape_.act == Act::touch) return change_metadata();
    if (changes_something()) scratch_.note_change();
    const std::optional<fs::path> path = path_at(shape_.path);
    const bool hidden = !path && (errno == EACCES || errno == EPERM);  // The host forbids reading its memory.
    const std::optional<fs::path> place = path ? scratch_.place_of(*path) : std::nullopt;
    const bool landlock = setup_.isolation == Isolation::landlock;
    if (shape_.act == Act::link) {
      // sem_open links a finished file to its name, and removes the first name. That comes to a rename.
      if (place && path->native().starts_with("/dev/shm/sem.")) return rename(*place);
      call_.fail(ENOSYS);
      return refusal("", false);
    }
    if (place && landlock) return carry_out(*path, *place);
    if (landlock && shape_.act == Act::truncate) {  // Landlock governs it only since Linux 6.2.
      call_.fail(EPERM);
      return refusal(path.value_or(""), hidden);
    }
    const bool refused = changes_something() && (path ? !place && is_closed(*path) : hidden && landlock);
    call_.proceed();
    return refused ? refusal(path.value_or(""), hidden) : std::nullopt;
  }

 private:
  [[nodiscard]] int after_path(int count) const { return call_.int_argument(shape_.path + count); }
  [[nodiscard]] int open_flags() const {
    return shape_.act == Act::create ? O_CREAT | O_WRONLY | O_TRUNC : after_path(1);
  }

  // Before Linux 6.2, Landlock lets O_TRUNC empty a file that is not opened for writing.
  [[nodiscard]] bool has_plain_mode() const {
    const int mode = open_flags() & O_ACCMODE;
    return mode == O_WRONLY || mode == O_RDWR || (mode == O_RDONLY && (open_flags() & O_TRUNC) == 0);
  }

  [[nodiscard]] bool changes_something() const {
    return shape_.act == Act::open ? (open_flags() & (O_ACCMODE | O_CREAT)) != O_RDONLY : shape_.act <= Act::chmod;
  }

  [[nodiscard]] bool is_writable(const fs::path& path) const {
    return std::ranges::any_of(setup_.writable, [&](const fs::path& folder) { return lies_in(path, folder); });
  }

  // Whether it is the sandbox that stops a change to `path`, which is outside the scratch folder.
  [[nodiscard]] bool is_closed(const fs::path& path) const {
    if (shape_.act == Act::mkdir && ::access(path.c_str(), F_OK) == 0) return false;
    const auto own = {"/proc", "/dev/fd", "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty"};
    return !is_writable(path) && std::ranges::none_of(own, [&](const char* name) { return lies_in(path, name); });
  }

  [[nodiscard]] std::optional<protocol::Refusal> refusal(const fs::path& path, bool level_limited) const {
    protocol::Refusal made{.call = call_.number(), .level_limited = level_limited};
    path.native().copy(made.path, sizeof made.path - 1);
    return made;
  }

  [[nodiscard]] std::optional<fs::path> path_at(int index) const {
    const std::optional<std::string> text = call_.text(index);
    if (!text) return {};
    errno = ENOENT;
    if (text->empty()) return {};
    if (text->front() == '/') return fs::path(*text).lexically_normal();
    const int from = shape_.path == 0 ? AT_FDCWD : call_.int_argument(index - 1);
    std::error_code error;
    const fs::path folder =
        fs::read_symlink(call_.proc_folder() + (from == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(from)), error);
    if (!folder.is_absolute()) return {};
    return (folder / *text).lexically_normal();
  }

  // Landlock does not govern these, so they never reach the kernel. Its own files stay within its reach, so that they
  // can be cleared away, and keep their dates.
  std::optional<protocol::Refusal> change_metadata() {
    const bool by_descriptor = shape_.number == SYS_fchmod;
    const std::optional<fs::path> path =
        by_descriptor ? fs::read_symlink(call_.proc_folder() + "/fd/" + std::to_string(call_.int_argument(0)), ignored_)
                      : path_at(shape_.path);
    const std::optional<fs::path> place = !path || is_writable(*path) ? path : scratch_.place_of(*path);
    struct stat status {};
    const bool exists = place && ::lstat(place->c_str(), &status) == 0;
    if (exists && shape_.act == Act::chmod) {
      scratch_.note_change();
      set_mode(*place, after_path(1) & 0777);
    }
    if (exists || by_descriptor) {
      call_.finish(true);
      return {};
    }
    call_.fail(place ? ENOENT : EPERM);
    return place ? std::nullopt : refusal(path.value_or(""), false);
  }

  // A script can make links. So the file is held open first, and is changed only if that one is the script's own.
  void set_mode(const fs::path& place, mode_t mode) {
    const int file = ::open(place.c_str(), O_PATH | O_CLOEXEC);
    if (file < 0) return;
    const fs::path held = "/proc/self/fd/" + std::to_string(file);
    const fs::path real = fs::read_symlink(held, ignored_);
    const auto holds_it = [&](const fs::path& folder) {
      const fs::path real_folder = fs::canonical(folder, ignored_);
      return !real_folder.empty() && lies_in(real, real_folder);
    };
    if (holds_it(setup_.visible_scratch()) || std::ranges::any_of(setup_.writable, holds_it))
      ::chmod(held.c_str(), mode | (fs::is_directory(held, ignored_) ? 0700 : 0600));
    ::close(file);
  }

  std::optional<protocol::Refusal> carry_out(const fs::path& path, const fs::path& place) {
    const bool opens = shape_.act == Act::open || shape_.act == Act::create;
    if (shape_.act == Act::chdir || (opens && (open_flags() & O_PATH) != 0)) {
      call_.proceed();  // These cannot be done on its behalf, so they meet the real /tmp.
      const bool lost = place != path && !fs::is_directory(path, ignored_) && ::access(place.c_str(), F_OK) == 0;
      return lost ? refusal(path, true) : std::nullopt;
    }
    if (shape_.act == Act::rename) return rename(place);
    if (!opens) {
      call_.finish(perform(place));
      return {};
    }
    const int file = scratch_.open(place, open_flags(), after_path(shape_.act == Act::create ? 1 : 2));
    if (file < 0) {
      call_.fail(errno);
      return {};
    }
    call_.finish_with(file, (open_flags() & O_CLOEXEC) != 0);
    ::close(file);
    return {};
  }

  std::optional<protocol::Refusal> rename(const fs::path& from) {
    const std::optional<fs::path> path = path_at(2 * shape_.path + 1);
    const std::optional<fs::path> to = path ? scratch_.place_of(*path) : std::nullopt;
    if (!to) {
      call_.fail(EACCES);
      return refusal(path.value_or(""), false);
    }
    const unsigned flags = call_.number() == SYS_renameat2 ? call_.argument(4) & (RENAME_NOREPLACE | RENAME_EXCHANGE)
                                                           : (shape_.act == Act::link ? RENAME_NOREPLACE : 0);
    call_.finish(::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to->c_str(), flags) == 0);
    return {};
  }

  bool perform(const fs::path& place) {
    struct stat status {};
    struct statx extended {};
    switch (shape_.act) {
      case Act::mkdir: return scratch_.make_folder(place, after_path(1)) == 0;
      case Act::unlink: return scratch_.remove(place, shape_.path == 0 ? 0 : after_path(1)) == 0;
      case Act::rmdir: return scratch_.remove(place, AT_REMOVEDIR) == 0;
      case Act::truncate: return truncate(place);
      case Act::stat:
        return ::lstat(place.c_str(), &status) == 0 && call_.store(shape_.path + 1, &status, sizeof status);
      case Act::statx:
        return ::statx(AT_FDCWD, place.c_str(), AT_SYMLINK_NOFOLLOW, after_path(2), &extended) == 0 &&
               call_.store(4, &extended, sizeof extended);
      case Act::access: return ::access(place.c_str(), after_path(1)) == 0;
      case Act::readlink: {
        char target = 0;
        return ::readlink(place.c_str(), &target, 1) >= 0;
      }
      default: return false;
    }
  }

  bool truncate(const fs::path& place) {
    errno = EFBIG;
    if (call_.argument(1) > static_cast<std::uint64_t>(scratch_size.count)) return false;
    const int file = scratch_.open(place, O_WRONLY, 0);
    if (file < 0) return false;
    const bool done = ::ftruncate(file, static_cast<off_t>(call_.argument(1))) == 0;
    ::close(file);
    return done;
  }

  const Call& call_;
  const Shape& shape_;
  const protocol::Setup& setup_;
  Scratch& scratch_;
  std::error_code ignored_;
};

}  // namespace

bool names_a_path(const Call& call) { return shape_of(call) != std::end(shapes); }

bool sets_a_mode(const Call& call) { return names_a_path(call) && shape_of(call)->act == Act::chmod; }

std::optional<protocol::Refusal> answer_path_call(const Call& call, const protocol::Setup& setup, Scratch& scratch) {
  return PathCall(call, setup, scratch).answer();
}

}  // namespace judge::launcher
