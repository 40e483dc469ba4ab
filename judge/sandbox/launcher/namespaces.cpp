#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

void write_proc(pid_t pid, const char* name, const std::string& content) {
  const std::string path = "/proc/" + std::to_string(pid) + "/" + name;
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  require(file >= 0 && ::write(file, content.data(), content.size()) >= 0, "write the namespace's", name);
  ::close(file);
}

// Every id that we have, mapped to itself.
std::string identity_map(const char* name) {
  const std::string own = read_proc(std::string("/proc/self/") + name);
  std::string map;
  char* at = const_cast<char*>(own.c_str());
  while (true) {
    const std::string first = std::to_string(std::strtoul(at, &at, 10));
    std::strtoul(at, &at, 10);
    const unsigned long count = std::strtoul(at, &at, 10);
    if (count == 0) return map;
    map.append(first).append(" ").append(first).append(" ").append(std::to_string(count)).append("\n");
  }
}

// Root keeps its ids while it mounts, so that it can reach any folder, and becomes `setup.user` afterwards.
void write_id_maps(pid_t pid, const protocol::Setup& setup) {
  if (setup.user != 0) {
    write_proc(pid, "uid_map", identity_map("uid_map"));
    write_proc(pid, "gid_map", identity_map("gid_map"));
  } else {
    write_proc(pid, "setgroups", "deny");
    write_proc(pid, "uid_map", "65534 " + std::to_string(::geteuid()) + " 1");
    write_proc(pid, "gid_map", "65534 " + std::to_string(::getegid()) + " 1");
  }
}

void become_init(const protocol::Setup& setup) {
  int mapped[2];
  require(::pipe2(mapped, O_CLOEXEC) == 0, "make a pipe");
  constexpr int flags = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
  const auto pid = static_cast<pid_t>(::syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0));
  require(pid >= 0, "make namespaces");
  char go = 0;
  if (pid > 0) {
    write_id_maps(pid, setup);
    require(::write(mapped[1], &go, 1) == 1, "start the namespace's init");
    ::close(protocol::socket_descriptor);
    ::waitpid(pid, nullptr, 0);
    ::_exit(0);
  }
  ::close(mapped[1]);
  if (::read(mapped[0], &go, 1) != 1) ::_exit(1);
  ::close(mapped[0]);
}

// The functions below take a path in the new root, which is the current folder.
std::string inside(const std::string& path) {
  std::string relative = "." + path;
  for (std::size_t slash = 1; (slash = relative.find('/', slash + 1)) != std::string::npos;) {
    ::mkdir(relative.substr(0, slash).c_str(), 0755);
  }
  return relative;
}

// A remount must repeat the flags that the host has locked.
void make_read_only(const std::string& target) {
  struct statvfs status {};
  require(::statvfs(target.c_str(), &status) == 0, "examine", target);
  unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV;
  if ((status.f_flag & ST_NOEXEC) != 0) flags |= MS_NOEXEC;
  require(::mount(nullptr, target.c_str(), nullptr, flags, nullptr) == 0, "make read-only", target);
}

void attach(const std::string& path, const std::string& target) {
  struct stat status {};
  require(::stat(path.c_str(), &status) == 0, "find", path);
  if (S_ISDIR(status.st_mode)) {
    ::mkdir(target.c_str(), 0755);
  } else {
    ::close(::open(target.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, 0644));
  }
  require(::mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr) == 0, "mount", path);
}

std::string show(const std::string& path) {
  std::string target = inside(path);
  attach(path, target);
  return target;
}

void link(const std::string& name, const std::string& target) {
  require(::symlink(target.c_str(), inside(name).c_str()) == 0 || errno == EEXIST, "link", name);
}

bool mount_new(const char* kind, const std::string& path, unsigned long flags, const char* options) {
  const std::string target = inside(path);
  ::mkdir(target.c_str(), 0755);
  return ::mount(kind, target.c_str(), kind, flags | MS_NOSUID | MS_NODEV | MS_NOEXEC, options) == 0;
}

// One tmpfs holds the working folder and /tmp. It has room for the data files on top of what the program may add.
void mount_scratch(const protocol::Setup& setup) {
  const fs::path data = fs::path(setup.scratch) / protocol::working_folder;
  const std::vector<fs::directory_entry> entries(fs::recursive_directory_iterator(data), {});
  const auto page = static_cast<std::uintmax_t>(::sysconf(_SC_PAGESIZE));
  auto size = static_cast<std::uintmax_t>(scratch_size.count);
  for (const auto& entry : entries) size += entry.is_directory() ? 0 : (entry.file_size() + page - 1) / page * page;
  constexpr std::size_t own_entries = 8;  // Its folders, and mount points in /tmp.
  const std::string options = "mode=0755,size=" + std::to_string(size) +
                              ",nr_inodes=" + std::to_string(entries.size() + own_entries + scratch_entries);
  require(mount_new("tmpfs", protocol::private_scratch, MS_NOATIME, options.c_str()), "mount the scratch folder");
  const fs::path scratch = inside(protocol::private_scratch);
  const auto give = [&](const fs::path& path) {
    require(setup.user == 0 || ::chown(path.c_str(), setup.user, setup.user) == 0, "hand over", path.native());
  };
  give(scratch);
  for (const char* name : {protocol::working_folder, protocol::temp_folder}) {
    ::mkdir((scratch / name).c_str(), 0755);
    give(scratch / name);
  }
  for (const auto& entry : entries) {
    const fs::path copy = scratch / entry.path().lexically_relative(setup.scratch);
    std::error_code error;
    entry.is_directory() ? fs::create_directory(copy, error) : fs::copy_file(entry, copy, error);
    errno = error.value();
    require(!error, "copy", entry.path().native());
    give(copy);
  }
  // What is shown under /tmp is in place by now. It is carried over, and the folders that lead to it stay read-only.
  const fs::path tmp = scratch / protocol::temp_folder;
  ::mkdir("tmp", 0755);
  for (const auto& entry : fs::directory_iterator("tmp")) {
    const fs::path target = tmp / entry.path().filename();
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, target);
    } else {
      attach(entry.path(), target);
      make_read_only(target);
    }
  }
  attach(tmp, "tmp");
}

void fill_root(const protocol::Setup& setup) {
  for (const std::string& path : setup.readable) make_read_only(show(path));
  for (const std::string& path : setup.writable) show(path);
  for (std::size_t i = 0; i + 1 < setup.links.size(); i += 2) link(setup.links[i], setup.links[i + 1]);
  for (const char* device : {"/dev/null", "/dev/urandom", "/dev/random"}) show(device);
  link("/dev/fd", "/proc/self/fd");
  if (setup.processes > 1) link("/dev/shm", "/tmp");
  link("/dev/stdin", "/proc/self/fd/0");
  link("/dev/stdout", "/proc/self/fd/1");
  link("/dev/stderr", "/proc/self/fd/2");
  // The kernel allows a new /proc only while the old one is still in sight. subset= needs Linux 5.8.
  require(mount_new("proc", "/proc", MS_RDONLY, "subset=pid") || mount_new("proc", "/proc", MS_RDONLY, nullptr),
          "mount /proc");
  mount_scratch(setup);
}

}  // namespace

void enter_namespaces(const protocol::Setup& setup) {
  become_init(setup);
  ::umask(022);
  require(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0, "make the mounts private");
  const fs::path root = fs::path(setup.scratch) / protocol::temp_folder;  // Any empty folder would do.
  require(::mount("tmpfs", root.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, "size=1m,mode=0755") == 0 &&
              ::chdir(root.c_str()) == 0,
          "mount a new root");
  fill_root(setup);
  require(::syscall(SYS_pivot_root, ".", ".") == 0 && ::umount2(".", MNT_DETACH) == 0 && ::chdir("/") == 0,
          "enter the new root");
  make_read_only("/");
  constexpr std::string_view host = "judge";
  require(::sethostname(host.data(), host.size()) == 0, "set the host name");
}

}  // namespace judge::launcher
