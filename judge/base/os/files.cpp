#include "base/os/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "base/error.h"
#include "base/os/process.h"
#include "base/os/shutdown.h"
#include "base/text/strings.h"

namespace judge {
namespace {

constexpr std::string_view partial_prefix = ".judge-partial-";
constexpr int deepest_folder = 32;

Fd create_file(const fs::path& path, const fs::path& shown) {
  const auto open = [&] { return Fd(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)); };
  Fd file = open();
  if (!file && errno == ENOENT) {
    make_folders(path.parent_path());
    file = open();
  }
  if (!file) throw_system_fault("write", shown.native());
  return file;
}

void collect_files(const fs::path& root, const fs::path& relative, int depth, std::vector<fs::path>& found) {
  if (depth > deepest_folder) {
    throw InputError(root, {"folders nest more than {} deep", deepest_folder}, "remove the link that loops");
  }
  for (const fs::path& entry : entries_of(root / relative)) {
    if (entry.filename().native().starts_with('.')) continue;
    std::error_code dangling;
    if (fs::is_directory(entry, dangling)) {
      collect_files(root, relative / entry.filename(), depth + 1, found);
    } else {
      found.push_back(relative / entry.filename());
    }
  }
}

}  // namespace

std::string read_file(const fs::path& path, Bytes most) {
  const Fd file = Fd::for_reading(path);
  if (file.size() > most) {
    throw InputError(path, {"it is {}, and the limit for such a file is {}", to_string(file.size()), to_string(most)});
  }
  return file.content();
}

void write_file(const fs::path& path, std::string_view content) {
  create_file(path, path).write(content, path.native());
}

void write_files(const fs::path& folder, const std::vector<NamedFile>& files) {
  for (const NamedFile& file : files) write_file(folder / file.name, file.content);
}

void write_runnable(const fs::path& folder, const std::vector<NamedFile>& files) {
  write_files(folder, files);
  for (const NamedFile& file : files) fs::permissions(folder / file.name, fs::perms::owner_exec, fs::perm_options::add);
}

void link_or_copy(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  if (::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), AT_SYMLINK_FOLLOW) == 0) return;
  std::error_code error;
  fs::copy_file(from, to, error);
  if (error) throw_system_fault("copy", from.native(), error.value());
}

void make_folders(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error) throw_system_fault("make the folder", path.native(), error.value());
}

AtomicFile::AtomicFile(fs::path target) : target_(std::move(target)) {
  // Random rather than the pid: machines that share a file system reuse each other's pids.
  thread_local std::mt19937_64 random(std::random_device{}());
  partial_ = target_.parent_path() / fmt::format("{}{:x}", partial_prefix, random());
  file_ = create_file(partial_, target_);
}

AtomicFile::~AtomicFile() {
  if (!partial_.empty()) ::unlink(partial_.c_str());
}

void AtomicFile::commit() {
  // A network file system reports a full disk only when a descriptor is closed.
  if (::close(::fcntl(file_.get(), F_DUPFD_CLOEXEC, 0)) != 0) throw_system_fault("write", target_.native());
  stall_if_shutting_down();
  if (::rename(partial_.c_str(), target_.c_str()) != 0) throw_system_fault("write", target_.native());
  partial_.clear();
}

bool AtomicFile::is_leftover(const fs::path& path) { return path.filename().native().starts_with(partial_prefix); }

void publish_file(const fs::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

void publish_copy(const fs::path& path, const Fd& content) {
  AtomicFile file(path);
  file.fd().append_file(content, path.native());
  file.commit();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) entries.push_back(entry.path());
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
    throw InputError(folder, {"cannot list it: {}", error.message()});
  }
  std::ranges::sort(entries, {}, [](const fs::path& path) -> const std::string& { return path.native(); });
  return entries;
}

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries = fs::is_directory(folder) ? entries_of(folder) : std::vector<fs::path>{};
  std::erase_if(entries, [](const fs::path& path) { return path.filename().native().starts_with('.'); });
  return entries;
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> found;
  collect_files(folder, {}, 0, found);
  return found;
}

fs::path full_path(const fs::path& path) {
  fs::path full = fs::absolute(path.empty() ? "." : path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string lower_extension(const fs::path& path) { return lower(path.extension().native()); }

void require_room(const fs::path& folder, Bytes room) {
  const AtomicFile tried(folder / "room");  // Asking statvfs would overlook a quota.
  const bool refused = ::fallocate(tried.fd().get(), 0, 0, room.count) != 0;
  if (refused && (errno == ENOSPC || errno == EDQUOT)) throw_system_fault("write in", folder.native());
}

fs::path xdg_folder(const char* name, std::string_view below_home) {
  if (std::string folder = environment(name); !folder.empty()) return folder;
  const std::string home = environment("HOME");
  return home.empty() ? fs::path() : fs::path(home) / below_home;
}

}  // namespace judge
