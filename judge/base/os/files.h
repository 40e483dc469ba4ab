#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/fd.h"

namespace judge {

namespace fs = std::filesystem;

// A file held in memory. `name` is a relative path.
struct NamedFile {
  std::string name;
  std::string content;

  friend bool operator==(const NamedFile&, const NamedFile&) = default;
};

// Refuses a file larger than `most` before reading any of it.
std::string read_file(const fs::path& path, Bytes most = mebibytes(1024));

// For private folders, where nobody can see a half-written file. Makes the folders above `path`.
void write_file(const fs::path& path, std::string_view content);
void write_files(const fs::path& folder, const std::vector<NamedFile>& files);
void write_runnable(const fs::path& folder, const std::vector<NamedFile>& files);
void link_or_copy(const fs::path& from, const fs::path& to);
void make_folders(const fs::path& path);

// A file that appears whole at `commit`, or not at all.
class AtomicFile {
 public:
  explicit AtomicFile(fs::path target);
  AtomicFile(AtomicFile&&) = delete;
  ~AtomicFile();

  [[nodiscard]] const Fd& fd() const { return file_; }
  void write(std::string_view data) const { file_.write(data, target_.native()); }
  void commit();

  // Whether `path` is named like the unfinished file that a killed writer leaves.
  static bool is_leftover(const fs::path& path);

 private:
  fs::path target_;
  fs::path partial_;
  Fd file_;
};

void publish_file(const fs::path& path, std::string_view content);
void publish_copy(const fs::path& path, const Fd& content);

// A folder's entries in byte order; none if it is absent.
std::vector<fs::path> entries_of(const fs::path& folder);
// The same without hidden ones; none if it is no folder.
std::vector<fs::path> visible_entries(const fs::path& folder);

// The files below `folder`, relative to it, in byte order. It follows links and leaves out hidden names.
std::vector<fs::path> files_below(const fs::path& folder);

// Absolute, with no "." or ".." and no trailing slash, so that filename() is the name of the thing itself.
fs::path full_path(const fs::path& path);
bool is_within(const fs::path& path, const fs::path& folder);
std::string lower_extension(const fs::path& path);

// Throws a Fault unless the file system of `folder` can take `room` more bytes.
void require_room(const fs::path& folder, Bytes room);

// The folder in the environment variable `name`, else `below_home` in the user's home. Empty if there is no home.
fs::path xdg_folder(const char* name, std::string_view below_home);

}  // namespace judge
