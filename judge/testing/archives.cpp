#include "testing/archives.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace judge {

std::string zip_of(const std::vector<NamedFile>& entries) {
  const Fd file = Fd::in_memory();
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_zip(writer.get());
  archive_write_open_fd(writer.get(), file.get());
  for (const auto& [name, content] : entries) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    const bool link = content.starts_with("-> ");
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), (link ? AE_IFLNK : AE_IFREG) | 0644);
    link ? archive_entry_set_symlink(entry.get(), content.substr(3).c_str())
         : archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_header(writer.get(), entry.get());
    if (!link) archive_write_data(writer.get(), content.data(), content.size());
  }
  archive_write_close(writer.get());
  return file.content();
}

}  // namespace judge
