#include <sys/stat.h>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {

bool is_overfull(const std::string& folder) {
  constexpr std::int64_t block = 512;
  Bytes size;
  int entries = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != end(entry); entry.increment(error)) {
    struct stat status {};
    if (::lstat(entry->path().c_str(), &status) == 0) size += Bytes{status.st_blocks * block};
    if (size > script_folder_size || ++entries > script_folder_entries) return true;
  }
  return error == std::errc::permission_denied;
}

}  // namespace judge::launcher
